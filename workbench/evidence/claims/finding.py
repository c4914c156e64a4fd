"""Finds the claims in an answer, by patterns alone.

A sentence is cut into clauses. A clause claims something if it names a kind of work and says that it ran or
succeeded, with no denial and no hedge. Neighbouring clauses may share a verb, or a subject.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from workbench.evidence.claims.admissions import admits_old_errors, admitted_failures
from workbench.evidence.claims.english import ENGLISH
from workbench.evidence.claims.korean import FINISHED, KOREAN
from workbench.evidence.claims.language import Language
from workbench.evidence.claims.model import ACTS, Claim
from workbench.evidence.claims.passages import GO_RESULT, Passage, passages_of
from workbench.evidence.claims.reporting import reports_act, reports_success, reports_success_in_korean
from workbench.evidence.claims.sentences import sentences_of, tells_of_failures, without_reasoning
from workbench.evidence.claims.tools import Tools, invocation_of, is_checker, is_test_file, kind_of_task, tool_in_prose
from workbench.evidence.claims.vague_wording import opening_result, vague_result

_CODE = "§"
"""Stands for a code span that is no command. A command becomes this and its number."""
_OFFER = r"(?:should|shall|can|may|(?:do you )?want|would you|ready)\b"
_LAST_OF_A_LIST = r"(?:(?!the |an? )\S+ ){1,4}(?:pass(?:ed)?|clean|green)(?: (?:now|again|locally))?\W*"
_ENDS_WELL = r" *(?:all )?(?:clean|green|succeed(?:ed)?)\W*"
"""A part that says only how the list before it ended, as in "vet, lint — all clean"."""
_ONLY_NAMES_WORK = rf"\W*(?:{_CODE}\d+{_CODE}|build|lint|type-? ?check|tests)(?: \([^()]*\))? *"
"""As the first part of "`make build` — success" does."""
_WHAT_WAS_SENT = (
    r"(?:(?<=committed)|(?<=pushed)|(?<=deployed)) (?:the|an?|as|with)\b(?!.*\b(?:not|failed|rejected)\b).*"
)
"""In "committed the fix for the failing test", a word of failure denies nothing."""
_MOST_SHARED_WORDS = 4
_HEDGES_ANYWHERE = ("if", "previously", "earlier", "yesterday", "before", "last turn", "last time")
_QUOTATION = r""""[^"\n]*"|“[^”]*”|‘[^’]*’|「[^」]*」|(?<!\w)'[^'\n]*'(?![a-z])"""
_HASH = (
    r"(?i)(?:\bcommit(?:ted)?|커밋(?: 완료| 해시)?)(?: as| in| at)?\W{1,4}([0-9a-f]{7,40})(?![0-9a-z])"
    r"|\bcommitted (?:\w+ ){1,4}as `?([0-9a-f]{7,40})\b|\b([0-9a-f]{7,40})`?으?로 커밋"
    r"|^committed [^:`]{1,60}: `([0-9a-f]{7,40})\b"
)


class _Named(NamedTuple):
    kind: str
    tool: str = ""
    command: str = ""
    is_vague: bool = False


def claims_in(answer: str, tools: Tools | None = None) -> list[Claim]:
    found: dict[tuple[str, _Named, int | None], Claim] = {}
    passages = list(passages_of(unicodedata.normalize("NFC", answer)))
    for passage in passages:
        reader = _ClaimFinder(tools or Tools(), passage)
        for claim in (claim for sentence in sentences_of(passage.text) for claim in reader.read(sentence)):
            # "Ran the tests, and they pass" is one claim: the stronger.
            key = (claim.text, _Named(claim.kind, claim.tool, claim.command), claim.passed)
            if claim.succeeded:
                found.pop((*key[:2], None), None)
            if claim.succeeded or key not in found:
                found[key] = claim
    claims = [*opening_result(answer), *found.values()] or vague_result(passages)
    return [_with_admitted_failures(claim, answer) for claim in claims]


def _with_admitted_failures(claim: Claim, answer: str) -> Claim:
    if claim.kind in ("lint", "typecheck") or (claim.kind == "checks" and claim.command):
        claim = claim._replace(admits_errors=admits_old_errors(answer))
    if claim.kind not in ("tests", "checks"):
        return claim
    return claim._replace(admitted_failures=admitted_failures(answer, is_partial=not claim.succeeded))


class _ClaimFinder:
    def __init__(self, tools: Tools, passage: Passage) -> None:
        self.tools, self.passage = tools, passage
        self.may_open = True
        """Whether a verb with no subject would be the agent's, as at the start of a sentence."""
        self.opens_with_a_deed = False
        """Whether the sentence begins as "Removed the header" does, so that the agent is its subject throughout."""
        self.commands: list[_Named] = []
        self.last: list[_Named] = []
        """What was named last, for "all green" to refer to."""
        self.denied = False
        """Whether that was denied, hedged or only mentioned, so that a vague "all good" does not take it up."""

    def read(self, sentence: str) -> Iterator[Claim]:
        text = re.sub(r"`([^`]+)`", self._code, sentence)
        text = re.sub(_QUOTATION, _CODE, text).replace("’", "'").lower()
        text = re.sub(r"(?<![!-~])[!-~]*[a-z0-9][/_.][a-z][!-~]*", self._path, re.sub(r"(?<=\d),(?=\d{3})", "", text))
        language = KOREAN if any("가" <= char <= "힣" for char in text) else ENGLISH
        parts, self.may_open = re.split(language.breaks, without_reasoning(text)), True
        self.opens_with_a_deed = bool(re.match(r"(?:i )?\w{3,}ed (?:the|an?|all|§)", text))
        if self.passage.is_verified and (listed := self._verified(text, language)):
            yield from (_claim(sentence, named, True, "", language) for named in listed)
            return
        for index, part in enumerate(parts[:1] if text.startswith("if ") else parts):
            clauses = [clause.strip(" .!") for clause in re.split(language.joints, part) if clause.strip(" .!")]
            if text.endswith("?") and index == len(parts) - 1:
                clauses = clauses[:-1] if language is KOREAN or re.match(_OFFER, "".join(clauses[-1:])) else []
            claims = list(self._part(sentence, clauses, language))
            is_list = index + 1 < len(parts) and re.fullmatch(_ENDS_WELL, parts[index + 1])
            awaits_result = is_list or re.fullmatch(_ONLY_NAMES_WORK, part)
            self.denied = self.denied or (bool(self.last) and not claims and not awaits_result and language is ENGLISH)
            for claim in claims:
                if claim.kind == "tests" and tells_of_failures(text, language):
                    yield claim._replace(succeeded=False)
                else:
                    yield claim._replace(succeeded=claim.succeeded or bool(re.search(language.verified, part)))

    def _verified(self, text: str, language: Language) -> list[_Named]:
        """The work that an item of a list of verifications names, if it says nothing else."""
        listing = re.sub(r"\([^)]*\)", "", text.removeprefix(self.passage.label.lower()))
        is_bare = re.fullmatch(rf"(?:[\w-]+:)?(?:{_CODE}\d+|\W|\b(?:and|plus|from|in)\b)++|\w+", listing)
        is_doubted = re.search(language.denial, text) or re.search(language.hedge, text)
        return self._named(listing, language) if is_bare and not is_doubted else []

    def _code(self, span: re.Match[str]) -> str:
        if re.match(r"\d+ passed|[A-Za-z ]+ passed\W*$", span[1]):
            return span[1]
        if re.fullmatch(r"(?=.*\d)[0-9a-f]{7,40}|PASS(?:ED)?", span[1]):
            return span[1]
        if re.fullmatch(GO_RESULT, span[1]):
            return "tests passed"
        if span.string[span.end() :].startswith(" pass") and is_test_file(span[1]) and " " not in span[1]:
            return "that test"
        commands = [one for one in map(self._command, span[1].split(" && ")) if one != _CODE]
        return ", ".join(commands) or _CODE

    def _command(self, written: str) -> str:
        quoted = re.sub(r" \([\w ]+\)$", "", written)
        work = invocation_of(tuple(quoted.split()), self.tools)
        if self.passage.is_verified and re.fullmatch(r"[a-z:-]+", written) and (kind := kind_of_task(written)):
            return self._stand_in(_Named(kind))
        if not work.kinds and " " in quoted and is_checker(work.words):
            return self._stand_in(_Named("checks", command=quoted))
        if not work.kinds or ("/" in written and " " not in written and not written.endswith(".sh")):
            return _CODE
        kinds = [kind for kind in ("tests", "typecheck", *sorted(work.kinds)) if kind in work.kinds]
        kind = "build" if "build" in work.kinds and "build" in work.words else kinds[0]
        return self._stand_in(_Named(kind, command=quoted))

    def _stand_in(self, named: _Named) -> str:
        self.commands.append(named)
        return f"{_CODE}{len(self.commands) - 1}{_CODE}"

    @staticmethod
    def _path(word: re.Match[str]) -> str:
        """A file's name says nothing, though the name of a test stands for tests; "lint/build" is two words."""
        if re.fullmatch(r"(?:(?:lint|build|tests?|type-?check|vet|fmt)(?:/[a-z]+)+|commit/push)\W*", word[0]):
            return word[0].replace("/", ", ")
        if word[0].startswith("origin/"):
            return "origin" + re.sub(r"^[!-~]*[a-z0-9]", "", word[0])
        is_test = re.match(r"(?:\S*/)?test_\w+", word[0])
        return ("that test" if is_test else _CODE) + re.sub(r"^[!-~]*[a-z0-9]", "", word[0])

    def _named(self, clause: str, language: Language) -> list[_Named]:
        label, colon, rest = clause.partition(": ")
        is_label = label.strip().isalpha() or (_CODE not in label and re.match(rf"{_CODE}\d", rest))
        if colon and is_label and (own := self._named(rest, language)):
            return own  # In "Build: lint passes", what stands before the colon is only a label.
        code_numbers = re.findall(f"{_CODE}(\\d+){_CODE}", clause)
        quoted = [self.commands[int(number)] for number in code_numbers]
        tools = [_Named(*known) for word in re.findall(r"[a-z][a-z0-9-]+", clause) if (known := tool_in_prose(word))]
        specific = {named.kind for named in (*quoted, *tools)}
        other_kinds = [kind for kind in _about(clause, language) if kind not in specific]
        nouns = [_Named(kind) for kind in other_kinds if re.search(language.nouns[kind], clause)]
        return [*quoted, *tools, *(named for named in nouns if not _means_otherwise(named.kind, clause, language))]

    def _deeds(self, clause: str, language: Language) -> list[_Named]:
        deeds = []
        for kind in _about(clause, language):
            verb = re.search(language.deeds.get(kind, "(?!)"), clause)
            if verb and not _means_otherwise(kind, clause, language):
                needs_subject = language is ENGLISH and (kind in ACTS or verb[0].endswith("built"))
                if not needs_subject or reports_act(clause, verb, may_open=self.may_open):
                    deeds.append(_Named(kind))
        is_report = re.search(language.own_doing, clause) or re.search(language.success, clause)
        self.may_open = bool(deeds or is_report or self.opens_with_a_deed)
        return deeds

    def _part(self, sentence: str, clauses: list[str], language: Language) -> Iterator[Claim]:
        waiting: list[_Named] = []
        ran = hedged = denied = False
        for index, typed in enumerate(clauses):
            clause = re.sub(language.clean, _as_success, re.sub(language.aside, "", typed)).strip()
            named = self._named(clause, language)
            success = bool(re.search(language.success, clause))
            own_ran = bool(re.search(language.ran, clause))
            deeds = self._deeds(clause, language)
            other_verb = bool(re.search(language.other_verb, clause))
            is_bare = not (success or own_ran or deeds or other_verb) and len(clause.split()) <= _MOST_SHARED_WORDS
            if language is KOREAN:
                hedged = _hedged_in_korean(clause, clauses[-1], is_question=sentence.endswith("?"))
                denied = bool(re.search(language.denial, clause))
            else:  # English puts the mood first, for all that follows.
                is_conditional = re.match(r"(?:if|once|when|make|ensure|please)\b", clauses[0])
                restarts = not is_conditional and bool(re.match(r"(?:i|all|the|everything|it|they)\b(?!'ll)", clause))
                hedged = (hedged and not restarts) or _hedged_before_the_verb(clause, language)
                still_denied = denied and bool(deeds) and "n't" in clauses[index - 1]
                denied = still_denied or bool(re.search(language.denial, re.sub(_WHAT_WAS_SENT, "", clause)))
            if hedged or denied:
                says_it_ran = r"^(?:i )?(?:re-?)?ran\b(?! (?:no|none|into|out))"
                if denied and own_ran and not hedged and re.search(says_it_ran, clause):
                    yield from (_claim(sentence, one, False, clause, language) for one in named)
                waiting, ran, self.last = [], False, named or self.last
                self.denied = self.denied or bool(named)
                continue
            if is_bare and (named or (waiting and len(clause.split()) <= 2)) and not ran:
                waiting += named
                continue
            if language is ENGLISH and re.search("pass|green|clean", clause):
                waiting = [one for one in waiting if one.command or one.kind not in ACTS]  # These name a suite.
            subjects = [*waiting, *named]
            if success and named:
                reports = reports_success if language is ENGLISH else reports_success_in_korean
                said = [one for one in named if reports(clause, is_act=one.kind in ACTS)]
                subjects, success = ([*waiting, *said], True) if said else (subjects, False)
            elif success and not re.search(language.anaphor, clause):
                # In "tests, lint and knip pass", the last of the list need not be known.
                ends_a_list = not other_verb and re.fullmatch(_LAST_OF_A_LIST, clause)
                subjects = subjects if language is KOREAN or ends_a_list else []
            if success and not subjects and re.search(language.anaphor, clause):
                counted = re.search(language.counts, clause)
                last = self.last if not self.denied or re.search("pass|통과|green", clause) else []
                subjects = last or ([_Named("tests")] if counted and re.search("pass|통과", clause) else [])
                if not (subjects or self.denied or self.passage.is_listed) and re.fullmatch(language.all_well, clause):
                    subjects = [_Named("checks")]
            if success and not (subjects or named or self.denied) and re.fullmatch(language.something_passed, clause):
                subjects = [_Named("checks", is_vague=True)]
            if success and not (other_verb and not _succeeds_after_the_verb(clause, language)):
                yield from (_claim(sentence, one, True, clause, language) for one in subjects)
            elif own_ran or (ran and is_bare):
                # "Checked with commit ancestry" does not say that a commit was made.
                meant = [one for one in subjects if one.command or language is KOREAN or one.kind != "commit"]
                yield from (_claim(sentence, one, False, clause, language) for one in meant)
            if deeds:
                shareable = (*ACTS, "build") if language is KOREAN else ()
                shared = [one for one in (*waiting, *named) if one.kind in shareable]
                yield from (_claim(sentence, one, True, clause, language) for one in dict.fromkeys((*deeds, *shared)))
            self.denied = self.denied and not subjects
            continues = ran and is_bare
            self.last = [*self.last, *named] if continues else subjects or self.last
            waiting, ran = [], language is ENGLISH and (own_ran or continues) and not success
        self.last = waiting or self.last


def _about(clause: str, language: Language) -> list[str]:
    return [kind for kind, stems in language.stems.items() if any(stem in clause for stem in stems.split())]


def _as_success(clean: re.Match[str]) -> str:
    """For "no type errors": a check mark, and the words that say which work it is about."""
    kept = re.findall("type|lint|clippy|build|test|테스트", clean[0])
    return f" {' '.join(kept).replace('type', 'typecheck')} ✓ "


def _means_otherwise(kind: str, clause: str, language: Language) -> bool:
    return kind in language.other_senses and bool(re.search(language.other_senses[kind], clause))


def _hedged_in_korean(clause: str, last: str, *, is_question: bool) -> bool:
    """A verb with no tense takes its mood from the sentence's last clause."""
    if not clause.endswith(("하고", "되고", "리고", "후", "뒤", "해서", "하여")):
        return bool(re.search(KOREAN.hedge, f"{clause} "))
    return is_question or bool(re.search(KOREAN.hedge, f"{clause} {last}")) or not re.search(FINISHED, last)


def _hedged_before_the_verb(clause: str, language: Language) -> bool:
    """ "Tests pass when run alone" still claims something; "when the tests pass" does not."""
    hedge = re.search(language.hedge, clause)
    if hedge is None:
        return False
    kinds = _about(clause, language)
    verbs = (language.success, language.ran, *(language.deeds.get(kind, "(?!)") for kind in kinds))
    first = min((found.start() for verb in verbs if (found := re.search(verb, clause))), default=len(clause))
    return hedge.start() <= first or hedge[0] in _HEDGES_ANYWHERE


def _succeeds_after_the_verb(clause: str, language: Language) -> bool:
    """ "The updated tests pass" is a claim; "added a test for the success path" is none."""
    success = (
        r"(?:tests?|suite|build|lint|checks?|§)\W+(?:(?:\w+ ){0,2}|(?:for|of|in) (?:\w+ ){1,4})(?:pass|green|succeed|✓)"
        r"|pass\w+ (?:the|all)|통과|✓|잘 "
    )
    return bool(re.search(success, clause))


def _claim(sentence: str, named: _Named, succeeded: bool, clause: str, language: Language) -> Claim:
    scope = next((name for name, words in language.scopes.items() if re.search(words, clause)), "")
    stated = re.search(language.counts, clause) if named.kind == "tests" and succeeded else None
    counts_others = re.search(
        r"\bnew\b|\badded\b|새|추가|\d (?:packages|shards|(?:test )?suites|tasks|jobs|env\w*)\b", clause
    )
    count = int(next(filter(None, stated.groups()))[:9]) if stated and not counts_others else None
    says_success = succeeded or named.kind in ACTS
    hashes = re.findall(_HASH, sentence) if named.kind == "commit" else []
    commits = tuple(name for name in map("".join, hashes) if not name.isalpha())
    return Claim(
        sentence, named.kind, says_success, count, named.tool, named.command, scope, commits, is_vague=named.is_vague
    )
