"""The rules that a comment or docstring names."""

import re

from workbench.sources.cases.header import words

_COVERS = re.compile(
    r"(?:^[\s/*#]*@?(?:covers|verifies)\b:?|\b(?:covers|verifies|validates):|@(?:covers|requirements?)\b)(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_OPENFASTTRACE = re.compile(r"\[\s*([A-Za-z]+)(?:~[^\s~\]]*~\d+)?\s*->([^\]>]*)(?:>>[^\]]*)?\]")
_STRICTDOC = re.compile(r"@relation[({]([^(){}]*)[)}]|@sdoc\[([^\]/]*)\]")
_STRICTDOC_OPTION = re.compile(r"\b(scope|role)\s*=\s*(\w+)")
_FILE_SCOPE = re.compile(r"@relation[({][^(){}]*scope\s*=\s*file[^(){}]*[)}]")
_ID = re.compile(r"\S*\d\S*|\S+[-_~]\S+")
_JOINTS = frozenset(("and", "&", "및", "rule", "rules", "requirement", "requirements"))


def tags_in(text: str) -> list[str]:
    found = [word for match in _COVERS.finditer(text) for word in _leading_ids(match[1])]
    for kind, targets in _OPENFASTTRACE.findall(text):
        if kind != "impl":
            found += words(targets)
    for relation, older in _STRICTDOC.findall(text):
        options = dict(_STRICTDOC_OPTION.findall(relation))
        if options.get("scope") != "range_end" and options.get("role") != "Implementation":
            found += words(_STRICTDOC_OPTION.sub("", relation or older))
    return found


def file_tags_in(text: str) -> list[str]:
    """Those that say that they are about the whole file, wherever they stand."""
    return tags_in(" ".join(_FILE_SCOPE.findall(text)))


def _leading_ids(text: str) -> list[str]:
    """Only up to the first other word: in `R-1, but not R-2`, the second is no link."""
    ids = []
    for word in words(text):
        if _ID.fullmatch(word):
            ids.append(word)
        elif word.lower() not in _JOINTS:
            break
    return ids
