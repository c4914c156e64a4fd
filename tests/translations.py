"""Finds the messages in the source, and keeps the catalogues in step: `make catalogues`."""

import ast
import sys
from collections import defaultdict
from string import Formatter

import polib

from tests.support import REPOSITORY
from workbench.files.catalogue import LOCALES

PACKAGE = REPOSITORY / "workbench"
# What init writes is English, as a stored file has no language.
ENGLISH_PACKAGES = ("starter",)
KOREAN = LOCALES / "ko"
# The functions that take a template, with its position. `plural` takes the noun of "{count} noun".
TEMPLATE_ARGUMENTS = {"Message": 0, "plural": 1, "bind": 2}


def literals(node):
    if isinstance(node, ast.IfExp):
        return [*literals(node.body), *literals(node.orelse)]
    return [node] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def template_nodes(tree):
    """Each call that makes a message, with the literals that may be its template."""
    for call in ast.walk(tree):
        name = getattr(getattr(call, "func", None), "id", None)
        if name in TEMPLATE_ARGUMENTS and len(call.args) > TEMPLATE_ARGUMENTS[name]:
            yield call, literals(call.args[TEMPLATE_ARGUMENTS[name]])


def has_words(template):
    return any(character.isalpha() for text, *_ in Formatter().parse(template) for character in text)


def templates_by_package():
    found = defaultdict(dict)
    for path in sorted(PACKAGE.rglob("*.py")):
        package = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for call, nodes in template_nodes(ast.parse(path.read_bytes())):
            for node in nodes:
                template = f"{{count}} {node.value}" if call.func.id == "plural" else node.value
                if has_words(template) and package not in ENGLISH_PACKAGES:
                    found[package].setdefault(template, path.relative_to(REPOSITORY).as_posix())
    return found


def catalogues():
    return {path.stem: polib.pofile(str(path)) for path in sorted(KOREAN.glob("*.po"))}


def update(packages):
    """Rewrite the catalogues with the source's templates, keeping the translations that there are."""
    old = catalogues()
    known = {entry.msgid: entry.msgstr for catalogue in old.values() for entry in catalogue if entry.msgstr}
    for package, templates in templates_by_package().items():
        if packages and package not in packages:
            continue
        own = {entry.msgid: entry.msgstr for entry in old.get(package, ())}
        catalogue = polib.POFile(wrapwidth=0)
        catalogue.metadata = {"Language": "ko", "Content-Type": "text/plain; charset=UTF-8"}
        for template, path in templates.items():
            korean = own.get(template) or known.get(template, "")
            catalogue.append(polib.POEntry(msgid=template, msgstr=korean, occurrences=[(path, "")]))
        catalogue.save(str(KOREAN / f"{package}.po"))
        print(f"{package}.po: {len(catalogue.untranslated_entries())} of {len(catalogue)} to translate")


if __name__ == "__main__":
    update(sys.argv[1:])
