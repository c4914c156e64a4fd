"""One small project for each gate kind, with the edits that make its one gate, `g`, FAIL and BLOCKED.

To cover a new kind, add a row. To use one in another test: `SCENARIOS[kind].build(project, "FAIL")`.
"""

import json
from typing import NamedTuple

import yaml

from tests.designs import ENGLISH
from workbench.files.fingerprint import fingerprint


class Scenario(NamedTuple):
    gate: dict
    """The options of the gate, apart from its id and kind."""
    inputs: dict
    files: dict
    """With these the gate passes. Each is the whole of one input, or a part that the gate cannot do without."""
    failing: dict
    places: list
    """Where the findings of the failing edit begin."""
    blocking: dict
    cause: str
    kind: str = ""

    def config(self, **options):
        gate = {"id": "g", "kind": self.kind, **self.gate, **options}
        return config([{key: value for key, value in gate.items() if value is not None}], inputs=self.inputs)

    def build(self, project, verdict="PASS", **options):
        """Write the project. Options replace those of the gate, and None removes one."""
        edits = {"PASS": {}, "FAIL": self.failing, "BLOCKED": self.blocking}[verdict]
        return project.write({"workbench.yml": self.config(**options), **self.files}).write(edits)


def config(gates, **sections):
    return yaml.safe_dump({"version": 1, **sections, "gates": gates}, sort_keys=False, allow_unicode=True)


PAGES = {"pages": {"files": "pages/*.yml"}}
TOKENS = {"tokens": {"files": "tokens.yml", "select": "$.forbidden[*]"}}
TOKEN_FILE = {"tokens.yml": "forbidden: [hurry, cheer up]\n"}
PAGE = "pages/a.yml"

RECEIPT = "proof/receipt.json"


def receipt(verdict, code):
    """Its work tree is its own folder, less itself, so that it is current whatever else a test writes."""
    tree = {"root": ".", "left_out": ["receipt.json"], "sha256": fingerprint({}), "changed_during_run": []}
    check = {"id": "tests", "type": "command", "verdict": verdict, "reason": "ran", "evidence": {"exit_code": code}}
    about = {"schema_version": 1, "gate": "done", "contract": "/project/completion-verifier.yml"}
    return json.dumps({"checks": [check], **about, "verdict": verdict, "work_tree": tree})


_ROWS = {
    "cases": Scenario(
        gate={"tokens": "tokens", "cases": "cases"},
        inputs={**TOKENS, "cases": {"files": "cases.yml"}},
        files={**TOKEN_FILE, "cases.yml": "must_block: [Do hurry]\nmust_pass: [Rest]\nknown_bypass: [Be quick]\n"},
        failing={"cases.yml": "must_block: [Do hurry]\nmust_pass: [No hurry]\n"},
        places=["cases.yml:2:16"],
        blocking={"cases.yml": "must_block: [Do hurry]\n"},
        cause="empty",
    ),
    "caught": Scenario(
        gate={"tokens": "tokens", "sentences": "sentences"},
        inputs={**TOKENS, "sentences": {"files": "sentences.yml"}},
        files={**TOKEN_FILE, "sentences.yml": "- Do hurry\n"},
        failing={"sentences.yml": "- Do hurry\n- Be quick\n"},
        places=["sentences.yml:2:3"],
        blocking={"sentences.yml": "- Do hurry\n- ' '\n"},
        cause="malformed",
    ),
    "confined": Scenario(
        gate={"in": "pages", "select": "$..tokens", "to": "$.rules[*]"},
        inputs=PAGES,
        files={PAGE: "rules:\n  - tokens: [hurry]\n"},
        failing={PAGE: "rules:\n  - extra:\n      tokens: [hurry]\n"},
        places=["pages/a.yml:3:7"],
        blocking={PAGE: "rules:\n  - id: calm\n"},
        cause="no-key",
    ),
    "count": Scenario(
        gate={"in": "pages", "of": "entries", "select": "$.steps[*]", "at_most": 2},
        inputs=PAGES,
        files={PAGE: "steps: [sit, rest]\n"},
        failing={PAGE: "steps: [sit, rest, sleep]\n"},
        places=["pages/a.yml:1:1"],
        blocking={PAGE: "steps: sit\n"},
        cause="malformed",
    ),
    "design": Scenario(
        gate={"in": "design", "profile": "english"},
        inputs={"design": {"files": "design.md"}},
        files={"design.md": ENGLISH},
        failing={"design.md": ENGLISH.replace(" [HIGH]", "")},
        places=["design.md:11:8"],
        blocking={"design.md": "\n"},
        cause="empty",
    ),
    "coverage": Scenario(
        gate={"spec": "spec", "cases": "cases", "rules": "rules"},
        inputs={"spec": {"files": "spec.md"}, "cases": {"files": "cases.csv"}, "rules": {"files": "lock.json"}},
        files={
            "spec.md": "# Shop\n\n- No refunds\n",
            "cases.csv": "ID,Title,Rules\n1,Refuses a refund,R-1.1\n",
            "lock.json": """{"version": 1,
                "sections": [{"id": "R-1", "heading": "Shop", "level": 1, "spec": "spec.md"}],
                "rules": [{"id": "R-1.1", "section": "R-1", "text": "No refunds"}]}""",
        },
        failing={"cases.csv": "ID,Title,Rules\n1,Refuses a refund,\n"},
        places=["spec.md:3:3"],
        blocking={"lock.json": None},
        cause="no-file",
    ),
    "enforced": Scenario(
        gate={"rules": "rules"},
        inputs={"rules": {"files": "rules.yml", "select": "$.rules[*]"}},
        files={"rules.yml": "rules:\n  - {id: calm, tokens: [hurry]}\n"},
        failing={"rules.yml": "rules:\n  - {id: calm, tokens: [hurry]}\n  - {id: kind}\n"},
        places=["rules.yml:3:5"],
        blocking={"rules.yml": "rule: []\n"},
        cause="no-key",
    ),
    "examples": Scenario(
        gate={"examples": "examples"},
        inputs={"examples": {"files": "examples.yml"}},
        files={"examples.yml": "- hurry|Do hurry\n- {token: cheer up, example: Just cheer up}\n"},
        failing={"examples.yml": "- hurry|Do hurry\n- hurry|Be quick\n"},
        places=["examples.yml:2:3"],
        blocking={"examples.yml": "hurry: Do hurry\n"},
        cause="malformed",
    ),
    "forbid": Scenario(
        gate={"tokens": "tokens", "in": "pages"},
        inputs={**TOKENS, **PAGES},
        files={**TOKEN_FILE, PAGE: "text: Take your time\n"},
        failing={PAGE: "title: Rest\ntext: Do hurry\n"},
        places=["pages/a.yml:2:10"],
        blocking={"tokens.yml": "forbiden: [hurry]\n"},
        cause="no-key",
    ),
    "mentions": Scenario(
        gate={"names": "tokens", "in": "pages"},
        inputs={**TOKENS, **PAGES},
        files={**TOKEN_FILE, PAGE: "text: Never say hurry or cheer up\n"},
        failing={PAGE: "text: Never say hurry\n"},
        places=["tokens.yml:1:20"],
        blocking={PAGE: None},
        cause="no-file",
    ),
    "parses": Scenario(
        gate={"in": "pages"},
        inputs=PAGES,
        files={PAGE: "text: Rest\n"},
        failing={PAGE: "text: Rest\nmore: a: b\n"},
        places=["pages/a.yml:2:8"],
        blocking={PAGE: None},
        cause="no-file",
    ),
    "pattern": Scenario(
        gate={"pattern": r"\d{3}-\d{4}", "in": "pages"},
        inputs=PAGES,
        files={PAGE: "text: Call a friend\n"},
        failing={PAGE: "text: Call 555-0100\n"},
        places=["pages/a.yml:1:12"],
        blocking={PAGE: 'text: "Call\n'},
        cause="malformed",
    ),
    "pinned": Scenario(
        gate={"values": "pins", "in": "pages"},
        inputs={**PAGES, "pins": {"files": "pins.yml"}},
        files={"pins.yml": "latch: true\n", PAGE: "alarm: {latch: true}\n"},
        failing={PAGE: "latch: true\nalarm: {latch: 1}\n"},
        places=["pages/a.yml:2:16"],
        blocking={"pins.yml": "- latch\n"},
        cause="malformed",
    ),
    "receipt": Scenario(
        gate={"in": "receipt"},
        inputs={"receipt": {"files": RECEIPT}},
        files={RECEIPT: receipt("PASS", 0)},
        failing={RECEIPT: receipt("FAIL", 1)},
        places=[f"{RECEIPT}:1:13"],
        blocking={RECEIPT: receipt("PASS", 1)},
        cause="malformed",
    ),
    "require": Scenario(
        gate={"in": "pages", "select": "$.footer"},
        inputs=PAGES,
        files={PAGE: "footer: Help is near\n"},
        failing={"pages/b.yml": "text: Rest\n"},
        places=["pages/b.yml:1:1"],
        blocking={"pages/b.yml": "footer: a\nfooter: b\n"},
        cause="malformed",
    ),
    "schema": Scenario(
        gate={"in": "pages", "schema": {"properties": {"order": {"type": "integer"}}}},
        inputs=PAGES,
        files={PAGE: "order: 1\n"},
        failing={PAGE: "text: Rest\norder: first\n"},
        places=["pages/a.yml:2:1"],
        blocking={PAGE: "# Nothing yet\n"},
        cause="empty",
    ),
    "subset": Scenario(
        gate={"items": "tokens", "of": "runtime"},
        inputs={**TOKENS, "runtime": {"files": "app.yml", "select": "$.tokens", "split": ","}},
        files={**TOKEN_FILE, "app.yml": "tokens: hurry, cheer up, move on\n"},
        failing={"app.yml": "tokens: hurry, move on\n"},
        places=["tokens.yml:1:20"],
        blocking={"app.yml": "tokens: hurry,, cheer up\n"},
        cause="malformed",
    ),
}

SCENARIOS = {kind: row._replace(kind=kind) for kind, row in _ROWS.items()}
