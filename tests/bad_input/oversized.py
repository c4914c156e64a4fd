"""Projects that are past a limit. The tests ask for the verdict, and the benchmark for the time."""

import io
import json
import zipfile

from workbench.sources import limits

SLOW = "(a|aa)+b"
FORBID = {"kind": "forbid", "tokens": {"files": "tokens.txt"}}


def gate(name, text, options=FORBID, **reading):
    gates = [{"id": "gate", **options, "in": {"files": name, **reading}}]
    return {"workbench.yml": json.dumps({"version": 1, "gates": gates}), "tokens.txt": "hurry\n", name: text}


def filled(unit):
    return unit * ((limits.FILE_BYTES - 100) // len(unit))


def slow_lines(prefix="", suffix=""):
    return "".join(f"{prefix}{'a' * 24} {n} b{suffix}\n" for n in range(5000))


def exempting(pattern):
    return {**FORBID, "match": {"exempt": [{"followed_by": pattern}]}}


def schema(pattern):
    return {"kind": "schema", "schema": {"items": {"pattern": pattern}}}


def aliases(first, levels):
    return f"l0: &l0 {first}\n" + "".join(f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]\n" for n in range(levels))


def cases(name, data):
    options = {"spec": {"files": "spec.md"}, "cases": {"files": name}, "rules": {"files": "rules.lock"}}
    config = json.dumps({"version": 1, "gates": [{"id": "gate", "kind": "coverage", **options}]})
    return {"workbench.yml": config, "spec.md": "# Cart\n\n- A cart holds 9 items.\n", name: data}


def zip_bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (limits.WORKBOOK_BYTES + 1))
    return data.getvalue()


def entity_bomb():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE t [<!ENTITY e0 "ha">{entities}]><testsuite><testcase name="&e10;"/></testsuite>'


PATTERN = {"kind": "pattern", "pattern": SLOW}
LONG = "a" * 60 + " b"
OVERSIZED = {
    "a file past the size limit": lambda: gate("a.txt", b"a" * (limits.FILE_BYTES + 1)),
    "millions of YAML values": lambda: gate("a.yml", filled(b"- a\n")),
    "millions of YAML values in brackets": lambda: gate("a.yml", b"[" + filled(b"a,") + b"a]"),
    "millions of JSON values": lambda: gate("a.json", b"[" + filled(b"[],") + b"1]"),
    "millions of paragraphs": lambda: gate("a.txt", filled(b"a\n\n")),
    "millions of Markdown items": lambda: gate("a.md", filled(b"- a\n")),
    "millions of Markdown marks": lambda: gate("a.md", filled(b"*a* ")),
    "millions of XML elements": lambda: cases("a.xml", b"<testsuite>" + filled(b"<testcase/>") + b"</testsuite>"),
    "wide CSV rows": lambda: cases("a.csv", b"id,title\n" + filled(b"a," * 50 + b"\n")),
    "millions of CSV rows": lambda: cases("a.csv", b"id,title,expected\n" + filled(b"a,b,c\n")),
    "millions of tokens": lambda: {**gate("a.txt", "calm"), "tokens.txt": filled(b"a\n")},
    "too many tokens": lambda: {
        **gate("a.txt", "calm"),
        "tokens.txt": "".join(f"t{n}\n" for n in range(limits.TOKENS + 1)),
    },
    "an alias bomb": lambda: gate("a.yml", aliases("a", 12)),
    "an alias bomb of long strings": lambda: gate("a.yml", aliases("a" * 1_000_000, 4)),
    "nested YAML brackets": lambda: gate("a.yml", "[" * 100_000 + "]" * 100_000),
    "nested JSON brackets": lambda: gate("a.json", "[" * 100_000 + "]" * 100_000),
    "a catastrophic pattern": lambda: gate("a.txt", LONG, PATTERN),
    "a pattern that is slow on each line": lambda: gate("a.txt", slow_lines(), PATTERN),
    "a catastrophic exemption": lambda: gate("a.txt", f"hurry{LONG}", exempting(SLOW)),
    "an exemption that is slow on each line": lambda: gate("a.txt", slow_lines("hurry", "\n"), exempting(SLOW)),
    "a catastrophic match()": lambda: gate("a.yml", f"- {LONG}", select=f"$[?match(@, '{SLOW}')]"),
    "a search() that is slow on each value": lambda: gate("a.yml", slow_lines("- "), select=f"$[?search(@, '{SLOW}')]"),
    "a catastrophic schema pattern": lambda: gate("a.yml", f"- {LONG}", schema(r"^(a|aa)+\1(?=b)")),
    "a schema pattern that is slow on each value": lambda: gate("a.yml", slow_lines("- "), schema(r"^(a|aa)+\1(?=b)")),
    "a zip bomb": lambda: cases("a.xlsx", zip_bomb()),
    "an XML entity bomb": lambda: cases("a.xml", entity_bomb()),
}


def prepare(project, name):
    files = OVERSIZED[name]()
    project.write(files)
    if "spec.md" in files:
        project.cli("freeze")
