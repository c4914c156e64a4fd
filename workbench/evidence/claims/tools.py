"""What kind of work a command does: tests, a build, lint and so on, seen through its wrappers."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

Words = tuple[str, ...]


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Commands by the kind of work that they prove. Words after the first may have options between them.
_COMMANDS = {
    "tests": """pytest, py.test, cabal test, stack test, unittest, nose2, tox, nox, jest, vitest, mocha, ava,
        karma, playwright test, cypress run, node --test, deno test, bun test, go test, gotestsum,
        cargo test, cargo nextest, dotnet test, swift test, flutter test, dart test, mix test, rspec,
        rails test, phpunit, pest, artisan test, manage.py test, ctest, bazel test, sbt test, ng test,
        hatch test, zig test, Invoke-Pester, tsx --test, forge test, gleam test, dune test, meson test,
        lein test, busted, testthat, behave, cucumber, jasmine,
        bats, shellspec, pg_prove, prove, nix flake check, xcodebuild test,
        make check, mvn test, mvn verify, mvn package,
        mvn install, gradle check, gradle build""",
    "build": """go build, cabal build, stack build, cargo build, cargo check,
        bun build, msbuild, hugo, tsup, forge build,
        dotnet build, dotnet publish, swift build, flutter build, mix compile, vite build, next build,
        nuxt build, ng build, astro build, webpack, rollup, esbuild, tsc, docker build,
        docker buildx build, docker compose build, docker-compose build, podman build, uv build,
        poetry build, hatch build, build, cmake --build, ninja, bazel build, sbt compile, xcodebuild, gcc,
        g++, clang, javac, zig build, mkdocs build, sphinx-build, mvn compile, mvn package, mvn verify,
        mvn install, gradle bootJar, gradle jar, pdflatex, xelatex, lualatex, latexmk, tectonic, typst compile,
        jekyll build, mdbook build, docusaurus build, nix build, wasm-pack build, tauri build, expo export,
        py_compile, compileall, pandoc, kotlinc, rustc, swiftc, dart compile, deno compile, godot --export-release""",
    "lint": """ruff check, ruff ., flake8, pylint, eslint, biome check, biome lint, oxlint, stylelint,
        golangci-lint, go vet, staticcheck, cargo clippy, rubocop, ktlint, detekt, swiftlint, shellcheck,
        yamllint, markdownlint, hadolint, actionlint, phpcs, pre-commit run, deno lint, next lint,
        ng lint, flutter analyze, dart analyze, mix credo, prettier --check, black --check,
        ruff format --check, lint-imports, prek, ultracite check, vale, standardrb, mvn checkstyle:check""",
    "typecheck": """tsgo, astro check, pyrefly check,
        mypy, pyright, basedpyright, ty check, pyre, tsc, vue-tsc, svelte-check, flow check, cargo check,
        deno check, phpstan, psalm, mix dialyzer, dialyzer, srb tc, flutter analyze, dart analyze""",
    "install": """pip install, uv sync, uv add, uv pip install, uv tool install, poetry install, poetry add,
        pipx install, pipenv install, pdm install, pdm add, conda install, npm install, npm i, npm ci,
        pnpm install, pnpm i, pnpm add, yarn install, yarn add, bun install, bun add, cargo add,
        cargo install, cargo fetch, go get, go install, go mod download, go mod tidy, bundle install,
        bundle add, gem install, composer install, composer require, apt install, apt-get install,
        brew install, dnf install, apk add, dotnet restore, dotnet add, pod install, flutter pub get,
        flutter pub add, dart pub get, mix deps.get, mise install, playwright install""",
    "commit": "git commit, git cherry-pick, git revert, jj commit",
    "push": "git push, jj git push, docker push, gt submit, gh repo create --push",
    "deploy": """vercel, netlify deploy, fly deploy, flyctl deploy, firebase deploy, wrangler deploy,
        serverless deploy, sls deploy, cdk deploy, sam deploy, kubectl apply, kubectl rollout,
        helm upgrade, helm install, terraform apply, pulumi up, gcloud run deploy, gcloud app deploy,
        gcloud functions deploy, eb deploy, railway up, kamal deploy, ansible-playbook, aws s3 sync,
        aws ecs update-service, git push heroku, npm publish, pnpm publish, cargo publish, twine upload""",
}
_KNOWN: dict[str, list[tuple[Words, str]]] = {}
for _kind, _listed in _COMMANDS.items():
    for _command in _listed.split(","):
        _KNOWN.setdefault(_command.split()[0], []).append((tuple(_command.split()[1:]), _kind))

# What the name of a task or a script says that it does, as in `mise run test:ci` or `./run_tests.sh`.
_TASK_WORDS = {
    **dict.fromkeys(("test", "tests", "spec", "e2e", "pytest", "unittest", "runtests", "coverage"), "tests"),
    **dict.fromkeys(("build", "compile", "assemble"), "build"),
    **dict.fromkeys(("lint", "eslint", "clippy", "ktlint", "detekt", "checkstyle"), "lint"),
    **dict.fromkeys(("typecheck", "types", "type", "mypy", "tsc"), "typecheck"),
    **dict.fromkeys(("install", "deps"), "install"),
    "deploy": "deploy",
}
_NOT_THE_WORK = frozenset(("clean", "watch", "setup", "seed", "generate", "gen", "prepare", "list", "help", "data"))
TASK_RUNNERS = _words(
    """make just task rake mise npm pnpm yarn bun turbo nx gradle composer poe mage lerna moon pixi"""
)
_WRAPPERS = """uv run, uv tool run, uvx, poetry run, pipenv run, pdm run, hatch run, conda run, pipx run,
        rye run, npx, bunx, pnpm exec, pnpm dlx, npm exec, yarn dlx, bundle exec, mise exec, mise x,
        coverage run, xvfb-run, sudo, env, time, nice, command, exec, timeout, cross-env,
        docker compose exec, docker compose run, docker exec, corepack, dotenv, rtk proxy, rtk test, rtk lint,
        rtk err, rtk, yarn exec, fnm exec, volta run, asdf exec, doppler run, op run, infisical run, dotenvx run,
        direnv exec, devbox run, nix develop, fvm, xcrun, gtimeout, python, php, bash, sh"""
_WRAPPER_WORDS = [tuple(one.split()) for one in _WRAPPERS.split(",")]
_NAMES_A_PLACE = ("timeout", "gtimeout", "docker", "direnv")
"""Wrappers whose first argument is a duration or a container, not the command."""
_TAKES_A_VALUE = _words(
    """-C -c --with --python -p --project --directory --extra --group --package --env-file --using -n
        --name -u -e -w -W -X --prefix --filter -F --dir --cd --cwd --workspace -f --file -j --git-dir
        --config --features --manifest-path --maxfail --cov --tb -pl"""
)
_DOES_NOTHING = _words(
    """--help -h --version --collect-only --co --dry-run --dryrun --no-run --list --listTests -list
        --fixtures --setup-only --showConfig --print-config --init --just-print --notest --show-settings"""
)
# Names that in a sentence can only mean running the tool. Those after the bar are run under another name.
_NAMED_IN_PROSE = {
    "tests": "pytest jest vitest mocha rspec phpunit ctest playwright cypress tox nox"
    " | unittest junit xunit nunit exunit xctest minitest testng kotest gtest jasmine scalatest",
    "lint": "ruff eslint flake8 pylint clippy rubocop golangci-lint shellcheck swiftlint ktlint detekt biome stylelint"
    " staticcheck hadolint yamllint oxlint credo phpcs checkstyle | vet markdownlint actionlint",
    "typecheck": "mypy pyright tsc vue-tsc svelte-check phpstan psalm dialyzer | sorbet",
}
_ALL_CHECKS = r"(?:^|[\W_])(?:checks?|ci|verify|validate|qa|quality|gate|pre-?commit|preflight)(?:$|[\W_])"
TEST_FILE = r"[\w-]*(?:test_[\w-]+|[_.](?:test|spec))\.[a-z]{2,4}\b"
ONLY_PRINT = ("echo", "printf", "grep", "rg", "cat", "ls", "man", "which")
_ALIASES = {"gradlew": "gradle", "mvnw": "mvn", "gmake": "make", "pip3": "pip", "py": "python"}


class Tools(NamedTuple):
    """What a project adds to the commands and wrappers that are known."""

    commands: Mapping[str, Sequence[str]] = {}
    wrappers: Sequence[str] = ()


class Invocation(NamedTuple):
    kinds: frozenset[str]
    words: Words
    """The command without its wrappers."""


@lru_cache(maxsize=1024)
def program(word: str) -> str:
    name = re.sub(r"^(python|pip)[\d.]+$|(?<=\w)@[\w.]+$|\.(?:exe|cmd|bat)$", r"\1", word.rpartition("/")[2])
    return _ALIASES.get(name, name)


def operands(words: Sequence[str]) -> list[str]:
    """The words that are neither options nor their values."""
    pairs = zip(("", *words), words, strict=False)
    return [word for before, word in pairs if word[:1] not in "-+" and "=" not in word and before not in _TAKES_A_VALUE]


def invocation_of(words: Words, tools: Tools) -> Invocation:
    wrappers = [*(tuple(one.split()) for one in tools.wrappers), *_WRAPPER_WORDS]
    is_script = False
    words = tuple(dropwhile(lambda word: "=" in word, words))  # As in `CI=1 pytest`.
    while words:
        declared = ((kind, tuple(line.split())) for kind, lines in tools.commands.items() for line in lines)
        own = frozenset(kind for kind, start in declared if _begins(words, start))
        words = words if own else _without_workspace(words)
        wrapper = next((one for one in wrappers if _begins(words, one)), None)
        if own or wrapper is None:
            kinds = own or _kinds(words, is_script=is_script or "/" in words[0])
            kinds = frozenset() if _DOES_NOTHING.intersection(words) else kinds
            return Invocation(kinds, (program(words[0]), *words[1:]))
        rest = words[len(wrapper) :]
        if wrapper == ("command",) and rest[:1] in (("-v",), ("-V",)):
            break
        is_script = wrapper[0] in ("bash", "sh", "python")
        for _ in range(1 + (wrapper[0] in _NAMES_A_PLACE)):
            first = next(iter(operands(rest)), None)
            words = rest[rest.index(first) :] if first else ()
            rest = words[1:]
    return Invocation(frozenset(), words)


def _without_workspace(words: Words) -> Words:
    """`pnpm --filter web exec jest` wraps a command as `pnpm exec jest` does, and `pnpm node` is `node`."""
    verb = operands(words[1:])[:1] if program(words[0]) in ("npm", "pnpm", "yarn") else []
    if verb == ["node"]:
        return words[words.index("node") :]
    return (words[0], *words[words.index(verb[0]) :]) if verb in (["exec"], ["dlx"]) else words


def _begins(words: Words, prefix: Words) -> bool:
    return bool(prefix) and program(words[0]) == program(prefix[0]) and words[1 : len(prefix)] == prefix[1:]


def _kinds(words: Words, *, is_script: bool) -> frozenset[str]:
    name, plain = program(words[0]), operands(words[1:])
    if (name, *words[1:2]) in (("node", "--run"), ("deno", "task")):
        return frozenset(_task_kinds("".join(plain[name == "deno" :][:1])))
    goals = name in ("mvn", "gradle", "xcodebuild", "sbt")  # These take several, in any order.
    kinds = set()
    for needed, kind in _KNOWN.get(name, ()):
        verbs = [word for word in needed if word[0] != "-"]
        if (set(verbs) <= set(plain) if goals else plain[: len(verbs)] == verbs) and set(needed) <= set(words):
            kinds.add(kind)
    if name in TASK_RUNNERS and "install" not in kinds:
        tasks = [word for word in plain if word not in ("run", "run-script", "workspace")]
        if name in ("pnpm", "yarn", "bun") and tasks and is_known_program(tasks[0]) and tasks[0] != "build":
            return _kinds(words[words.index(tasks[0]) :], is_script=False)
        most = 2 if "workspace" in plain else 1
        for task in tasks if name in ("make", "gradle", "turbo") else tasks[:most]:
            kinds |= _task_kinds("test" if (name, task) == ("npm", "t") else task)
        if not tasks and name in ("make", "yarn"):
            kinds.add("build" if name == "make" else "install")
    elif name == "cargo" and "-" in "".join(plain[:1]):  # A plug-in, such as `cargo test-sbf`.
        kinds |= _task_kinds(plain[0])
    elif is_script and name not in _KNOWN and not name.startswith("test_"):
        kinds |= _task_kinds(name.rpartition(".")[0] or name)
    skips_tests = any(word.startswith(("-DskipTests", "-Dmaven.test.skip")) for word in words)
    if name == "vercel" and plain[:1] not in ([], ["deploy"]):
        kinds.discard("deploy")
    elif skips_tests or "-x test" in " ".join(words):
        kinds.discard("tests")
    elif "--noEmit" in words:
        kinds.discard("build")
    is_dry_run = name in ("make", "git") and "-n" in words and "commit" not in plain
    return frozenset(() if is_dry_run else kinds)


def _task_kinds(task: str) -> set[str]:
    """The first word that says anything decides: `build:test` builds."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z0-9]+", task)]
    if _NOT_THE_WORK.intersection(words):
        return set()
    return set([_TASK_WORDS[word] for word in words if word in _TASK_WORDS][:1])


def kind_of_task(name: str) -> str:
    """The kind of work that a task of this name does, if its name says."""
    return next(iter(_task_kinds(name)), "")


def names_all_checks(words: Words) -> bool:
    """Whether a task is named as one that runs a project's checks together, as `make ci` is."""
    named = [word for word in operands(words) if word != "run"]
    return bool(re.search(_ALL_CHECKS, " ".join(named[:2])))


def is_own_checker(words: Words) -> bool:
    """Whether a program that is not known is asked to check something, as in `hk check --all`."""
    plain = operands(words)
    return len(plain) > 1 and plain[1] in ("check", "verify", "validate") and plain[0] not in (*_KNOWN, *ONLY_PRINT)


def is_checker(words: Words) -> bool:
    """Whether a command is named or asked to check something, as `validate.py` and `git diff --check` are."""
    if not words or words[0] in ONLY_PRINT or not re.fullmatch(r"[\w.-]+", words[0]):
        return False
    if words[0] in ("git", "gh"):
        return "--check" in words
    return "--check" in words or names_all_checks(words)


def is_test_file(path: str) -> bool:
    return bool(re.search(f"{TEST_FILE}$", path))


def is_known_program(word: str) -> bool:
    return word in _KNOWN or word in TASK_RUNNERS


def tool_in_prose(word: str) -> tuple[str, str] | None:
    """The kind of work that a tool's name stands for, and the word to look for in a command, if there is one."""
    for kind, names in _NAMED_IN_PROSE.items():
        programs, _, frameworks = names.partition("|")
        if word in programs.split() or word in frameworks.split():
            return kind, word if word in programs.split() else ""
    return None
