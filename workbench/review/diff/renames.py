"""Finds the files that were renamed between two sides, and follows results to their new names."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from posixpath import splitext

from workbench.engine.workspace import Workspace
from workbench.model import Blocked, Result
from workbench.review.diff.model import Json, Side, digests_read, inputs_of

_MOST_PAIRS = 2500
_LEAST_SHARED = 0.8
"""The share of their words that two files must have in common to be one file, renamed and edited."""


def renamed_files(old: Side, new: Side, now: Workspace) -> dict[str, str]:
    """The new path of each. A report holds only digests, so against it only unchanged files are followed."""
    before: Mapping[str, object] = old.files or digests_read((old.bases or {}).values())
    after: Mapping[str, object] = (new.files or {}) if old.files else digests_read((new.bases or {}).values())
    come = defaultdict(list)
    for path in sorted(after.keys() - before.keys()):
        come[after[path]].append(path)
    gone = sorted(before.keys() - after.keys())
    renames = {path: come[before[path]].pop(0) for path in gone if come[before[path]]}
    if old.files and new.files:
        deleted = {path: old.files[path] for path in gone if path not in renames and not _is_there(path, now)}
        renames |= _edited(deleted, {path: new.files[path] for paths in come.values() for path in paths})
    return renames


def _is_there(path: str, now: Workspace) -> bool:
    with suppress(Blocked):
        now.data(path)
        return True
    return False


def _edited(gone: dict[str, bytes], come: dict[str, bytes]) -> dict[str, str]:
    if not 0 < len(gone) * len(come) <= _MOST_PAIRS:
        return {}
    words = {path: Counter(data.split()) for path, data in (gone | come).items()}

    def shared(one: str, other: str) -> float:
        return (words[one] & words[other]).total() / max(words[one].total(), words[other].total(), 1)

    pairs = [(shared(was, path), was, path) for was in gone for path in come if splitext(was)[1] == splitext(path)[1]]
    renames: dict[str, str] = {}
    for share, was, path in sorted(pairs, reverse=True):
        if share >= _LEAST_SHARED and was not in renames and path not in renames.values():
            renames[was] = path
    return renames


def under_new_paths(old: Json, renames: Mapping[str, str]) -> Json:
    """An old result whose findings, exemptions and missing inputs lie where their files are now."""
    return old | {
        name: [one | {"path": renames.get(one["path"], one["path"])} for one in old[name]]
        for name in ("findings", "exempted", "missing")
    }


def old_input_names(old: Json, new: Json) -> dict[str, str]:
    """Of two bases of one result: for each name that is new, the one that it took the place of."""
    before, after = (dict.fromkeys(row["name"] for row in inputs_of([basis])) for basis in (old, new))
    come, gone = [name for name in after if name not in before], [name for name in before if name not in after]
    return dict(zip(come, gone, strict=False))


def with_old_fingerprints(new: Result, old: Json, old_paths: Mapping[str, str], old_names: Mapping[str, str]) -> Json:
    """A new result as JSON, with the fingerprints that its findings had under the old names of everything."""
    findings = []
    for finding in new.outcome.findings:
        path = finding.location.path
        was = old_paths.get(path, path)
        message = finding.message
        for name, old_name in {**old_names, path: was}.items():
            if name != old_name:
                message = old_name.join(re.split(rf"(?<!\S){re.escape(name)}(?!\w)", message))
        findings.append(replace(finding, location=finding.location._replace(path=was), message=message))
    named = replace(new, subject=old["subject"], gate=old["gate"], outcome=replace(new.outcome, findings=(*findings,)))
    result = new.to_json()
    for finding_json, fingerprint in zip(result["findings"], named.fingerprints, strict=True):
        finding_json["fingerprint"] = fingerprint
    return result
