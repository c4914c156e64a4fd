"""The token lab's answers, as lines and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from workbench.model import Location, Missing, Verdict
from workbench.model.message import Message
from workbench.model.wording import listed, plural, quoted, reveal
from workbench.reports.diffs import word_diff
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.review.lab.korean import Probes
from workbench.review.lab.overview import Overview
from workbench.review.lab.search import Lab
from workbench.review.lab.sentences import ListAnswer, SentenceTrial
from workbench.review.lab.tokens import TokenProfile
from workbench.review.lab.trial import TokenTrial

NO_LISTS = "There is no token list: no gate here is of the kind forbid, caught or cases."
_MOST = 40
_SURPRISES = {"must_block": "missed", "must_pass": "over-blocked", "known_bypass": "now caught"}


def plain(value: Any) -> Any:
    """An answer as JSON data."""
    if isinstance(value, Location):
        return {"path": value.path, "line": value.line, "column": value.column}
    if hasattr(value, "_asdict"):
        return {name: plain(one) for name, one in value._asdict().items()}
    return [plain(one) for one in value] if isinstance(value, list) else value


def missing_line(owner: str, missing: Missing) -> Line:
    return line(badge(Verdict.BLOCKED), strong(f" {owner}"), f"  {missing}", hang=2, location=missing.location)


def caveat_lines(lab: Lab, *, inputs: bool) -> Iterator[Line]:
    """What an answer leaves out. `inputs` is for one that rests on rules, sentences or content too."""
    unread = [f"{subject} {one.input}" for subject, one in lab.missing] if inputs else []
    if names := list(dict.fromkeys((*(tokens.label for tokens in lab.blocked), *unread))):
        summary = Message("{names}: not tried in full. `workbench why` says what is missing.", names=listed(names, 3))
        yield from (BLANK, line(badge(Verdict.BLOCKED), " ", summary, hang=2))


def mode_lines(lab: Lab) -> list[Line]:
    return [] if lab.exemptions else [line(Span("Exemptions are off.", "accent"))]


def sentence_lines(lab: Lab, tried: SentenceTrial) -> Iterator[Line]:
    yield line(_verdict_on(lab, tried), hang=2)
    yield line(reveal(tried.text), muted(Message("  (in NFD)") if tried.decomposed else ""))
    telling = [answer for answer in tried.answers if answer.matches or answer.reader_only]
    for answer in telling:
        yield from (BLANK, *_answer_lines(tried.text, answer))
    named = {answer.tokens for answer in telling}
    if quiet := list(dict.fromkeys(answer.tokens for answer in tried.answers if answer.tokens not in named)):
        yield from (BLANK, line(muted(Message("No match in {lists}.", lists=listed(quiet, 4)))))
    yield from caveat_lines(lab, inputs=False)


def _verdict_on(lab: Lab, tried: SentenceTrial) -> Span:
    matches = (match for answer in tried.answers if answer.caught for match in answer.matches)
    if tokens := dict.fromkeys(quoted(match.token) for match in matches if not match.freed_by):
        return Span(Message("Caught by {tokens}.", tokens=listed(tokens, 4)), "fail")
    if lab.blocked:
        return Span(
            Message("Not known: the lists that could be read do not catch it, and some are BLOCKED."), "blocked"
        )
    return strong(Message("Nothing catches it."))


def _answer_lines(text: str, answer: ListAnswer) -> Iterator[Line]:
    state = Span("~ slips past", "unproven") if answer.reader_only else Span("○ freed in", "accent")
    how = ", ".join([*answer.gates, *([f"as the {answer.runtime} scanner reads"] if answer.runtime else [])])
    yield line(Span("● caught by", "fail") if answer.caught else state, strong(f" {answer.tokens}"), muted(f"  {how}"))
    for token, start, end, freed_by, level, use, why in answer.matches:
        shown = (text[max(0, start - 12) : start], Span(reveal(text[start:end]), "match"), text[end : end + 12])
        yield line(quoted(token), muted(" in "), *shown, indent=2, hang=2)
        if freed_by:
            yield line(muted("freed by the exemption: "), freed_by, indent=4)
        if level == "advice":
            yield line(muted("This is advice, and fails nothing."), indent=4)
        yield from (line(muted(label), text, indent=4) for label, text in (("Use: ", use), ("Why: ", why)) if text)
    for token in answer.reader_only:
        yield line(f"A reader sees {quoted(token)}, and the runtime scanner does not.", indent=2)
    for token in answer.runtime_only:
        yield line(f"The runtime scanner catches {quoted(token)}, and the reader's view does not.", indent=2)


def overview_lines(lab: Lab, found: Overview) -> Iterator[Line]:
    for score in found.scores:
        yield line(strong(score.tokens), f"  {len(score.exercised)} of {score.size} tokens catch a must_block sentence")
        for group, count in score.sentences.items():
            yield line(f"{score.caught[group]} of {count} {group} caught", indent=2)
        for one in score.surprises:
            by = muted(f"  by {listed(map(quoted, one.tokens))}" if one.tokens else "")
            mark = Span(f"✗ {_SURPRISES[one.group]} ", "fail")
            yield line(mark, one.text, by, indent=2, hang=2, location=one.location)
    if not found.scores:
        yield line(muted("No list was tried on must_block and must_pass sentences. A cases gate does that."))
    for lack in found.lacks:
        verb = "look" if len(lack.gates) > 1 else "looks"
        so = f", so {listed(lack.gates)} never {verb} for them" if lack.gates else ""
        yield BLANK
        yield line(strong(lack.subject), f" declares {plural(len(lack.tokens), 'token')} that {lack.name} lacks{so}:")
        yield line(muted(listed(map(quoted, lack.tokens), _MOST)), indent=2)
    yield from caveat_lines(lab, inputs=True)


def profile_lines(found: TokenProfile) -> Iterator[Line]:
    yield line(strong(quoted(found.token)))
    declared = [_placed(one.location, one.owner) for one in found.declared]
    yield from _section("Declared in", declared) if declared else [line("No list or rule that was read declares it.")]
    yield from _section("Lacking in", [line(Span(name, "unproven"), indent=2) for name in found.lacking])
    shadows = [_placed(one.location, quoted(one.text), f" in {one.owner}") for one in found.shadowed_by]
    yield from _section("Shadowed by", shadows)
    sentences = [_placed(one.location, Span(f"{one.owner} ", "accent"), one.text) for one in found.sentences]
    yield from _section("Catches", sentences) if sentences else [BLANK, line("It catches no sentence that was read.")]
    for title, places in (("In content", found.content), ("In other subjects", found.other_subjects)):
        yield from _section(title, [_placed(p.location, Span(f"{p.subject} ", "accent"), p.text) for p in places])
    misses = [_placed(miss.location, *word_diff(found.token, miss.written)) for miss in found.near_misses]
    yield from _section("Near misses, as advice", misses)


def probe_lines(probes: Probes) -> Iterator[Line]:
    for title, found in (("Swallows its comfort form", probes.swallowed), ("Forms that slip past", probes.slipping)):
        lines = [line(one.sentence, muted(f"  {listed(one.lists, 2)}"), indent=2, hang=2) for one in found]
        yield from _section(f"{title}, as advice", lines)
    if probes.not_probed:
        yield from (BLANK, line(muted(probes.not_probed)))


def token_trial_lines(trial: TokenTrial) -> Iterator[Line]:
    change = f" in place of {quoted(trial.replaces)}" if trial.replaces is not None else " added"
    yield line(strong(quoted(trial.token)), change, muted("  Nothing is saved."))
    if not trial.lists:
        yield line(Span("No list that could be read takes it, so it was not tried.", "blocked"))
        return
    yield line(muted(f"Tried in {listed(trial.lists, 4)}."))
    for caught, title in ((True, "Newly caught"), (False, "Newly freed")):
        lines = []
        for one in (effect for effect in trial.effects if effect.caught == caught):
            harmful = one.group in (("must_pass", "content") if caught else ("must_block", "example"))
            group = Span(f"{'✗ ' * harmful}{one.group} ", "fail" if harmful else "accent")
            lines.append(_placed(one.location, group, one.text, muted(f"  {listed(one.lists, 2)}")))
        yield from _section(title, lines) if lines else [BLANK, line(f"{title}: nothing that was read.")]


def _placed(at: Location, *spans: str | Span) -> Line:
    return line(*spans, muted(f"  {at.path}:{at.line}"), indent=2, hang=2, location=at)


def _section(title: str, lines: Sequence[Line]) -> Iterator[Line]:
    if lines:
        yield from (BLANK, line(strong(title), muted(f"  {len(lines)}")), *lines[:_MOST])
    if len(lines) > _MOST:
        yield line(muted(f"{len(lines) - _MOST} more are in `workbench try --format json`."), indent=2)
