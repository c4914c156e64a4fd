"""The corpus many times over: each copy has its own subjects, files and excluded strings."""

import re

import yaml

from tests.benchmarks.content import CORPUS
from tests.support import SAMPLES, Sandbox

RUNTIME = "backend/src/main/resources/application.yml"


def syllable(number):
    return chr(0xAC00 + 7 * number + 3)


def generate(folder, times):
    texts = {
        path.relative_to(CORPUS).as_posix(): path.read_text("utf-8") for path in CORPUS.rglob("*") if path.is_file()
    }
    subjects = {name[14:-4]: yaml.safe_load(text) for name, text in texts.items() if name.startswith("scripts/gates/")}
    excluded = {one["value"] for subject in subjects.values() for one in subject.get("exclusions", ())}
    strings = re.compile("|".join(map(re.escape, sorted(excluded, key=len, reverse=True))))
    own = re.compile(r"(docs/[\w-]+|content/\w+(?=/)|scripts/gates/\w+)")
    project = Sandbox(folder).copy(SAMPLES / "lemuel-xr").write({name: text.encode() for name, text in texts.items()})
    for copy in range(1, times):
        files = {}
        for name, text in texts.items():
            if own.match(name):
                salted = strings.sub(lambda found, n=copy: found[0][0] + syllable(n) + found[0][1:], text)
                if name.startswith("scripts/"):
                    salted = own.sub(rf"\1-{copy}", salted)
                files[own.sub(rf"\1-{copy}", name)] = salted.encode()
        project.write(files)
    more = "".join(f"      {syllable(n % 100)}{syllable(n // 100)} 금지어,\n" for n in range(max(0, 100 * times - 688)))
    return project.edit(RUNTIME, "list: >-\n", f"list: >-\n{more}").root
