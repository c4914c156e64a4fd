"""Which part of a line's output each of its commands printed, where the line echoes a heading between them."""

from collections.abc import Sequence

from workbench.evidence.claims.shell import ShellStep


def outputs_of(steps: Sequence[ShellStep], line: str, output: str) -> list[str]:
    """For each step, what stands between the headings around it, or all of the output where that is not sure.

    A host may put the errors after everything else, so only a step that sends them to its output has a part of its own.
    """
    headings = {place: text for place, step in enumerate(steps) if (text := _heading(step))}
    printed = output.splitlines() if headings else []
    rows = [row for row, text in enumerate(printed) if text.strip() in headings.values()]
    # The start of a long output is not kept, so the headings are matched from the end.
    found = dict(zip(reversed(headings), reversed(rows), strict=False))
    if not found or len(rows) > len(headings) or any(printed[found[at]].strip() != headings[at] for at in found):
        return [output] * len(steps)
    parts = []
    for place, step in enumerate(steps):
        before = max((at for at in headings if at < place), default=-1)
        after = min((at for at in headings if at > place), default=None)
        is_sure = f"{step.text} 2>&1" in line and (after is None or after in found)
        start, end = found.get(before, -1) + 1, len(printed) if after is None else found.get(after)
        parts.append("\n".join(printed[start:end]) if is_sure else output)
    return parts


def _heading(step: ShellStep) -> str:
    is_literal = step.words[:1] == ("echo",) and not (step.writes or step.filters or "$" in step.text)
    return " ".join(step.words[1:]).strip() if is_literal else ""
