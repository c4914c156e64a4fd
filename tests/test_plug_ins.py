"""A kind and a format from a separate package, one file each, work as built-in ones do."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import Sandbox

KIND = '''
from typing import Annotated

from workbench.gates import Checked, Content, Entries, Expected, Finding, Gate, MoreIsLooser, Mutant, Mutation
from workbench.gates import changed, judged


class Short(Gate):
    """No value is longer than a limit, unless it is listed."""

    in_: Annotated[Content, Checked]
    spared: Annotated[Entries, MoreIsLooser]
    at_most: Annotated[int, MoreIsLooser] = 40

    def check(self):
        long = [node for node in self.in_.items if len(node.data) > self.at_most]
        findings = [Finding(node.location, "too long") for node in long if node.data not in self.spared.texts]
        return judged(findings, claim="all are short", checked={"values": len(self.in_.items)})

    def mutations(self):
        node = self.in_.items[0]
        files = changed(self.in_, {node: "x" * (self.at_most + 1)})
        yield Mutation("lengthen a value", [Mutant(files, [Expected(node.location.path, "too long")])])
'''
FORMAT = '''
import re

from workbench.formats import Format, Scalar, TextBuilder, list_of


class Captions(Format):
    """Lines of `name = text`, in which `~` stands for a space."""

    suffixes = ("cap",)

    def read(self, source):
        text, values = TextBuilder(source), []
        for match in re.finditer("= (.+)", source.text):
            text.unescape(*match.span(1), re.compile("~"), lambda _: " ")
            values.append(text.build(Scalar))
        return [list_of(source, values)]

    def escape(self, text, value):
        return text.replace(" ", "~")
'''
UNMARKED = """
from workbench.gates import Content, Entries, Finding, Gate, judged


class Unmarked(Gate):
    used: {0}
    {2}: {1}

    def check(self):
        known = [node.data for node in nodes(self.{2})]
        findings = [Finding(node.location, "unknown") for node in nodes(self.used) if node.data not in known]
        return judged(findings, claim="all are known", checked={{"lists": 1}})


def nodes(given):
    return given.items if isinstance(given, Content) else [entry.node for entry in given]
"""
CONFIG = """
version: 1
gates:
  - {id: brief, kind: short, in: {files: a.cap}, spared: {files: spared.cap}, at_most: 12}
  - {id: gentle, kind: forbid, tokens: {files: tokens.cap}, in: {files: a.cap}}
"""


def install(project, tmp_path, modules, entry_points):
    """Lay a package out as pip does, and return a way to run the workbench beside it."""
    about = {"METADATA": "Metadata-Version: 2.1\nName: extras\nVersion: 1\n", "entry_points.txt": entry_points}
    site = Sandbox(tmp_path / "site").write(modules | {f"extras-1.dist-info/{name}": about[name] for name in about})

    def run(*arguments):
        command = [sys.executable, "-m", "workbench", *map(str, arguments), "--format", "json"]
        environment = os.environ | {"PYTHONPATH": str(site.root)}
        done = subprocess.run(command, cwd=project.root, env=environment, capture_output=True, text=True, check=False)
        assert not done.stderr
        return done.returncode, json.loads(done.stdout)

    return run


def kinds(answer):
    return answer[0], sorted(change["kind"] for change in answer[1]["changes"])


def test_check_prove_and_diff_treat_a_plug_in_kind_and_format_as_built_in(project, tmp_path):
    points = "[workbench.gates]\nshort = short:Short\n[workbench.formats]\ncaptions = captions:Captions\n"
    run = install(project, tmp_path, {"short.py": KIND, "captions.py": FORMAT}, points)
    project.write({"workbench.yml": CONFIG, "a.cap": "ok = Save\n", "spared.cap": "a = Terms~and~conditions\n"})
    project.write({"tokens.cap": "a = buy~now\nb = hurry\n"}).commit()
    code, report = run("check")
    (tmp_path / "report.json").write_text(json.dumps(report))
    assert code == 0
    code, proofs = run("prove")
    assert (code, [result["proof"] for result in proofs["results"]]) == (0, ["killed", "killed"])

    project.write({"a.cap": "ok = Save\ngo = Please~do~buy~now\n"})
    code, report = run("check")
    places = [(one["line"], one["column"]) for result in report["results"] for one in result["findings"]]
    assert (code, places) == (1, [(2, 6), (2, 16)])

    project.write({"spared.cap": "a = Please~do~buy~now\n", "tokens.cap": "b = hurry\n"})
    assert run("check")[0] == 0
    for against in ("HEAD", tmp_path / "report.json"):
        expected = ["finding-hidden", "finding-hidden", "option-changed", "token-removed"]
        assert kinds(run("diff", "--against", against)) == (1, expected)

    project.git("checkout", ".")
    project.edit("workbench.yml", "at_most: 12", "at_most: 10")
    assert kinds(run("diff")) == (0, [])
    project.edit("workbench.yml", "at_most: 10", "at_most: 13")
    assert kinds(run("diff")) == (1, ["threshold-lowered"])


@pytest.mark.parametrize(
    ("checked", "allowlist", "field"),
    [
        ("Content", "Entries", "names"),
        ("Entries", "Entries", "tokens"),
        ("Content", "Content", "of"),
        ("Entries", "Content", "in_"),
    ],
)
def test_an_unmarked_allowlist_that_admits_an_offender_exits_1(project, tmp_path, checked, allowlist, field):
    module = UNMARKED.format(checked, allowlist, field)
    run = install(project, tmp_path, {"unmarked.py": module}, "[workbench.gates]\nknown = unmarked:Unmarked\n")
    gate = f"{{id: g, kind: known, used: {{files: a.yml}}, {field.rstrip('_')}: {{files: b.yml}}}}"
    project.write({"workbench.yml": f"version: 1\ngates: [{gate}]", "a.yml": "[x, y]", "b.yml": "[x]"}).commit()
    project.write({"b.yml": "[x, y]"})
    code, answer = run("diff")
    assert (code, answer["summary"]["better"]) == (1, 0)
    project.commit()
    project.write({"a.yml": "[x, y, z]", "b.yml": "[x, y, z]"})
    assert run("diff")[0] == 1
