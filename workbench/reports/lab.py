"""The token lab's answers, as lines and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from workbench.model import Location, Missing, Verdict
from workbench.model.message import Message, joined
from workbench.model.wording import listed, plural, quoted, reveal
from workbench.reports.diffs import word_diff
from workbench.reports.explain import result_name
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.review.lab.korean import Probes
from workbench.review.lab.overview import Overview
from workbench.review.lab.search import Lab
from workbench.review.lab.sentences import ListAnswer, SentenceTrial
from workbench.review.lab.tokens import TokenProfile
from workbench.review.lab.trial import TokenTrial

NO_LISTS = Message("There is no token list: no gate here is of the kind forbid, caught or cases.")
_MOST = 40
_GROUPS = {
    "must_block": Message("to block"),
    "must_pass": Message("to let pass"),
    "known_bypass": Message("known to slip past"),
    "example": Message("example"),
    "content": Message("content"),
}
_SURPRISES = {
    "must_block": Message("missed"),
    "must_pass": Message("over-blocked"),
    "known_bypass": Message("now caught"),
}


def plain(value: Any) -> Any:
    """An answer as JSON data."""
    if isinstance(value, Location):
        return {"path": value.path, "line": value.line, "column": value.column}
    if hasattr(value, "_asdict"):
        return {name: plain(one) for name, one in value._asdict().items()}
    return [plain(one) for one in value] if isinstance(value, list) else value


def missing_line(owner: str, missing: Missing) -> Line:
    return line(badge(Verdict.BLOCKED), strong(f" {owner}"), "  " + str(missing), hang=2, location=missing.location)


def caveat_lines(lab: Lab, *, inputs: bool) -> Iterator[Line]:
    """What an answer leaves out. `inputs` is for one that rests on rules, sentences or content too."""
    unread = [result_name((subject, one.input)) for subject, one in lab.missing] if inputs else []
    if names := list(dict.fromkeys((*(tokens.label for tokens in lab.blocked), *unread))):
        summary = Message("{names}: not tried in full. `workbench why` says what is missing.", names=listed(names, 3))
        yield from (BLANK, line(badge(Verdict.BLOCKED), " ", summary, hang=2))


def mode_lines(lab: Lab) -> list[Line]:
    return [] if lab.exemptions else [line(Span(Message("Exemptions are off."), "accent"))]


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
    state = Span(Message("~ slips past"), "unproven") if answer.reader_only else Span(Message("○ freed in"), "accent")
    how = joined(
        ", ",
        [
            *answer.gates,
            *([Message("as the {runtime} scanner reads", runtime=answer.runtime)] if answer.runtime else []),
        ],
    )
    yield line(
        Span(Message("● caught by"), "fail") if answer.caught else state, strong(" " + answer.tokens), muted("  " + how)
    )
    for token, start, end, freed_by, level, use, why in answer.matches:
        shown = (text[max(0, start - 12) : start], Span(reveal(text[start:end]), "match"), text[end : end + 12])
        yield line(quoted(token), muted(" " + Message("in") + " "), *shown, indent=2, hang=2)
        if freed_by:
            yield line(muted(Message("freed by the exemption: ")), freed_by, indent=4)
        if level == "advice":
            yield line(muted(Message("This is advice, and fails nothing.")), indent=4)
        yield from (
            line(muted(label), text, indent=4)
            for label, text in ((Message("Use: "), use), (Message("Why: "), why))
            if text
        )
    for token in answer.reader_only:
        yield line(Message("A reader sees {token}, and the runtime scanner does not.", token=quoted(token)), indent=2)
    for token in answer.runtime_only:
        yield line(
            Message("The runtime scanner catches {token}, and the reader's view does not.", token=quoted(token)),
            indent=2,
        )


def overview_lines(lab: Lab, found: Overview) -> Iterator[Line]:
    for score in found.scores:
        yield line(
            strong(score.tokens),
            "  "
            + Message(
                "{count} of {size} tokens catch a sentence to block", count=len(score.exercised), size=score.size
            ),
        )
        for group, count in score.sentences.items():
            caught = Message("{caught} of {count} caught", caught=score.caught[group], count=count)
            yield line(Message("Sentences {group}: ", group=_GROUPS[group]), caught, indent=2, hang=2)
        for one in score.surprises:
            by = muted("  " + Message("by {tokens}", tokens=listed(map(quoted, one.tokens))) if one.tokens else "")
            mark = Span("✗ " + _SURPRISES[one.group] + " ", "fail")
            yield line(mark, one.text, by, indent=2, hang=2, location=one.location)
    if not found.scores:
        yield line(muted(Message("To score a list on sentences to block and to let pass, add a `cases` gate.")))
    for lack in found.lacks:
        so = Message(
            ", so {gates} never look for them" if len(lack.gates) > 1 else ", so {gates} never looks for them",
            gates=listed(lack.gates),
        )
        tokens = plural(len(lack.tokens), "token")
        what = Message(
            "declares {tokens} that {name} lacks{so}:", tokens=tokens, name=lack.name, so=so if lack.gates else ""
        )
        yield BLANK
        yield line(strong(lack.subject), " " + what)
        yield line(muted(listed(map(quoted, lack.tokens), _MOST)), indent=2)
    yield from caveat_lines(lab, inputs=True)


def profile_lines(found: TokenProfile) -> Iterator[Line]:
    yield line(strong(quoted(found.token)))
    declared = [_placed(one.location, one.owner) for one in found.declared]
    yield from (
        _section(Message("Declared in"), declared)
        if declared
        else [line(Message("No list or rule that was read declares it."))]
    )
    yield from _section(Message("Lacking in"), [line(Span(name, "unproven"), indent=2) for name in found.lacking])
    shadows = [
        _placed(one.location, quoted(one.text), " " + Message("in {owner}", owner=one.owner))
        for one in found.shadowed_by
    ]
    yield from _section(Message("A shorter token catches it already"), shadows)
    sentences = [
        _placed(one.location, Span(_GROUPS.get(one.owner, one.owner) + " ", "accent"), one.text)
        for one in found.sentences
    ]
    yield from (
        _section(Message("Catches"), sentences)
        if sentences
        else [BLANK, line(Message("It catches no sentence that was read."))]
    )
    for title, places in ((Message("In content"), found.content), (Message("In other subjects"), found.other_subjects)):
        yield from _section(title, [_placed(p.location, Span(f"{p.subject} ", "accent"), p.text) for p in places])
    misses = [_placed(miss.location, *word_diff(found.token, miss.written)) for miss in found.near_misses]
    yield from _section(Message("Near misses, as advice"), misses)


def probe_lines(probes: Probes) -> Iterator[Line]:
    for title, found in (
        (Message("Swallows its comfort form"), probes.swallowed),
        (Message("Forms that slip past"), probes.slipping),
    ):
        lines = [line(one.sentence, muted("  " + listed(one.lists, 2)), indent=2, hang=2) for one in found]
        yield from _section(Message("{title}, as advice", title=title), lines)
    if probes.not_probed:
        yield from (BLANK, line(muted(probes.not_probed)))


def token_trial_lines(trial: TokenTrial) -> Iterator[Line]:
    change = (
        " " + Message("in place of {token}", token=quoted(trial.replaces))
        if trial.replaces is not None
        else " " + Message("added")
    )
    yield line(strong(quoted(trial.token)), change, muted("  " + Message("Nothing is saved.")))
    if not trial.lists:
        yield line(Span(Message("No list that could be read takes it, so it was not tried."), "blocked"))
        return
    yield line(muted(Message("Tried in {lists}.", lists=listed(trial.lists, 4))))
    for caught, title in ((True, Message("Newly caught")), (False, Message("Newly freed"))):
        lines = []
        for one in (effect for effect in trial.effects if effect.caught == caught):
            harmful = one.group in (("must_pass", "content") if caught else ("must_block", "example"))
            group = Span("✗ " * harmful + _GROUPS.get(one.group, one.group) + " ", "fail" if harmful else "accent")
            lines.append(_placed(one.location, group, one.text, muted("  " + listed(one.lists, 2))))
        yield from (
            _section(title, lines) if lines else [BLANK, line(Message("{title}: nothing that was read.", title=title))]
        )


def _placed(at: Location, *spans: str | Span) -> Line:
    return line(*spans, muted(f"  {at.path}:{at.line}"), indent=2, hang=2, location=at)


def _section(title: str, lines: Sequence[Line]) -> Iterator[Line]:
    if lines:
        yield from (BLANK, line(strong(title), muted(f"  {len(lines)}")), *lines[:_MOST])
    if len(lines) > _MOST:
        yield line(
            muted(Message("{count} more are in `workbench try --format json`.", count=len(lines) - _MOST)), indent=2
        )
