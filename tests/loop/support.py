"""A small project with a loop, for the tests of the loop."""

import json
import sys

import yaml

PYTHON = [sys.executable, "-S"]
GOOD = "print('save_order', 'load_order')\n"
NEWER = GOOD + "print('again')\n"
BROKEN = "raise SystemExit('boom')\n"
SMOKE = {"id": "smoke", "command": [*PYTHON, "${output}"]}
NAMES = {"id": "names", "kind": "mentions", "names": {"from": "item", "select": "$.names[*]"}}


class Loop:
    """A project with one item, whose generator is a few lines of Python that see `prompt` and `root`."""

    def __init__(self, project, outside):
        self.project = project
        self.log = outside / "prompts.jsonl"
        project.write({"screens/a.yml": "names: [save_order, load_order]\n", "base.md": "Convert it.\n"})
        self.configure().answers(GOOD)

    def configure(self, *layers, top=None, **options):
        loop = {
            "items": "screens/*.yml",
            "output": "out/${item.stem}.py",
            "prompt": ["base.md"],
            "generator": {"command": [*PYTHON, "${root}/gen.py"]},
            "verify": list(layers or (SMOKE, NAMES)),
        }
        loop = {key: value for key, value in (loop | options).items() if value is not None}
        self.project.write({"workbench.yml": yaml.safe_dump({"version": 1, **(top or {}), "loop": loop})})
        return self

    def generator(self, code):
        head = f"import json, os, sys\nprompt = sys.stdin.read()\nroot = {str(self.project.root)!r}\n"
        self.project.write(
            {"gen.py": f"{head}print(json.dumps(prompt), file=open({str(self.log)!r}, 'a'), flush=True)\n{code}\n"}
        )
        return self

    def answers(self, first, later=None, when="failed"):
        return self.generator(f"sys.stdout.write({later or first!r} if {when!r} in prompt else {first!r})")

    def __call__(self, *arguments):
        run = self.project.cli("loop", *(arguments or ("run",)), "--format", "json")
        self.last = run.json
        return run.code, [(item["verdict"], item["attempts"]) for item in run.json["items"]]

    @property
    def prompts(self):
        return [json.loads(line) for line in self.log.read_text().splitlines()] if self.log.exists() else []

    @property
    def outputs(self):
        return {name[4:]: data.decode() for name, data in self.project.snapshot().items() if name.startswith("out/")}
