"""Which edits make an earlier run stale."""

import re
from itertools import pairwise

from workbench.evidence.claims.shell import ShellStep
from workbench.evidence.claims.tools import Words, operands, program

_PROSE = (".md", ".qmd", ".rst", ".txt", ".adoc")
_NOT_SOURCE = (*_PROSE, ".log", ".out", ".png", ".jpg", ".patch", ".diff", ".tmp", ".gitignore")
_NOT_SOURCE_NAMES = ("LICENSE", "CHANGELOG", "README", "COMMIT_EDITMSG", "COMMIT_MSG")
_BY_PRODUCTS = ("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", "node_modules", "htmlcov", ".coverage")
_SCRATCH = (
    r"(?i)^\$\w+$|^\$\{?\w*(?:te?mp|scratch)\w*\}?/|/te?mp/claude[-/].*/scratchpad/|(?:^|/)\.\w*cache$"
    r"|/\.claude/(?:projects|jobs|plans)/|^(?:~|\$\{?HOME\}?)/(?:Library/|Applications/|\.)|^/Applications/"
    r"|^[\w@.-]{2,}:/|^(?:/private)?/tmp/[^/]+$|(?:^|/)[_.](?:te?mp|scratch)[_-][^/]*$"
)
_BESIDE_THE_CODE = (
    r"(?:^|/)(?:docs|content)/.*\.mdx$|(?:^|/)\.(?:github|circleci|agents|vscode)/|(?:^|/)\.gitlab-ci\.yml$"
    r"|(?:^|/)(?:target|dist|\.sandbox|\.next|\.turbo|DerivedData)(?:/|$)"
    r"|(?:^|[/.])(?:example|sample)(?:\.\w+)?\.(?:toml|ya?ml|json|ini)$|(?:^|[/_-])(?:status|state)\.json$"
    r"|(?:^|/)\.env(?:\.\w+)?$|[.-]lock\.(?:json|ya?ml)$|\.(?:lock|bin|db|sqlite3?|zip|t?gz|pdf|aux|svg|webp|gif|ico)$"
    # The records of a plan or of a tool, which an agent brings up to date after its tests.
    r"|(?:^|[/_.-])(?:docs?|plans?|planning|artifacts|output|reports?|memory|claude|beads)/"
    r"(?:[^/]+/){0,2}[^/]+\.(?:ya?ml|jsonl?|csv)$|(?:^|/)\.(?!worktrees)[\w-]+/(?:[^/]+/|state/.*)?[^/]+\.jsonl?$"
)
_KEEPS_MEANING = (
    r"files, by `(?:(?:cargo|go) fmt|gofmt|rustfmt|black|ruff format|(?:\S+ ){0,2}(?:prettier|biome (?:check|format))"
    r"|git (?:switch|checkout)(?: -q| --quiet)? \w(?:[\w/-]|\.\d)*(?: -q| --quiet)?`)"
)
_QUOTED_FILE = r"""(?:open|Path|File(?:Sync)?)\(\s*f?["']([^"'\n]+)["']|\b\w+ *= *["']([\w./-]+\.\w+)["']"""
_PATH = r"(?<![\w./-])[\w.-]*(?:/[\w.-]+)+\.[a-z]+\b"
_LANGUAGES = {
    "cargo": (".rs",),
    "go golangci-lint": (".go",),
    "ruff mypy pyright flake8 pylint": (".py", ".pyi"),
    "tsc tsgo eslint biome vitest jest vite": (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte"),
    "shellcheck": (".sh",),
    "rubocop": (".rb", ".rake"),
    "dotnet": (".cs", ".fs", ".razor"),
    "swift xcodebuild swiftlint": (".swift",),
}
"""Tools that read one language. pytest often drives code in others, though not a front end's."""
_CODE_SUFFIXES = """py pyi js jsx mjs cjs ts tsx mts cts vue svelte astro go mod rs c h cc cpp hpp cs fs java kt kts
    gradle scala clj swift m mm dart rb erb php ex exs erl hs ml lua pl r R jl zig nim sol sh bash zsh fish ps1 sql
    proto graphql tf nix html css scss json yml yaml toml xml ini cfg conf properties txt tex snap"""
_FORMATTERS = ("black", "isort", "rustfmt", "autopep8")
_RUN_ON_EACH = ("sed", "perl", "rm", "mv", "truncate", "gofmt", "prettier", "ruff", "eslint", *_FORMATTERS)
_GIT = ("apply", "merge", "pull", "rebase", "cherry-pick", "revert", "restore", "stash", "am", "mv", "rm")
_FIXING = ("--fix", "--write", "--in-place", "--autocorrect")
_ONLY_LOOKING = (
    "--check",
    "--diff",
    "--check-only",
    "--dry-run",
    "--staged",
    "--cached",
    "list",
    "show",
    "drop",
    "clear",
)


def is_source(path: str) -> bool:
    path = path.replace("\\", "/")
    name = path.rpartition("/")[2]
    if name.startswith(("requirements", "CMakeLists")):
        return True
    is_by_product = path.startswith("/dev/") or any(part in _BY_PRODUCTS for part in path.split("/"))
    is_by_product = is_by_product or name.endswith(
        (".pyc", ".bak", ".orig", ".DS_Store", ".build", "-wal", "-shm", ".exe")
    )
    # A marker or a folder of results that some tool keeps, as in `.tool/state/active`.
    is_hidden = any(folder[:1] == "." and folder.strip(".") for folder in path.split("/")[-3:-1])
    is_by_product = is_by_product or (is_hidden and "." not in name and name.islower() and "worktree" not in path)
    return not (is_by_product or name.endswith(_NOT_SOURCE) or name in _NOT_SOURCE_NAMES)


def edited_by(step: ShellStep, words: Words) -> str:
    """What source a shell command changes, if any. `words` is the command without its wrappers."""
    name, plain = (words[0] if words else ""), operands(words[1:])
    if name in ("xargs", "find"):
        return _mass_edit(step, words)
    if paths := _paths_given_to_git(words):
        return next(filter(is_source, sorted(paths, key=lambda path: may_be_harmless(path, ""))), "")
    # A tool's own report is no source, whatever its suffix.
    targets = list(step.writes) if name in ("", "cat", "echo", "printf", "sed", "awk", "jq", "cp") else []
    if name == "tee":
        targets += [path for path in plain if "." in path]
    elif name in ("rm", "mv"):
        into_folder = name == "mv" and "".join(plain[-1:]).endswith("/")
        paths = plain[:-1] if into_folder else plain
        targets += [path for path in paths if path.strip("./") not in ("dist", "build", "target", "coverage", "out")]
    elif name in ("cp", "install", "ln", "truncate", "rsync"):
        targets += plain[-1:]
    elif name == "dd":
        targets += [word[3:] for word in words if word.startswith("of=")]
    elif name in ("sed", "perl") and any(w == "--in-place" or (w[:1] == "-" != w[1:2] and "i" in w) for w in words):
        targets += words[-1:]
    if source := next((path for path in targets if is_source(path) and not path.startswith(("/tmp/", "$TMP"))), None):
        return source
    rewrites = (
        name in (*_FORMATTERS, "patch", "apply_patch")
        or (name == "tar" and "x" in "".join(words[1:2]) and "-C" not in words)
        or any(flag in words for flag in _FIXING)
        or (name, *plain[:1]) in (("ruff", "format"), ("cargo", "fmt"), ("go", "fmt"))
        or (name in ("gofmt", "prettier") and "-w" in words)
        or (name == "git" and (plain[:1] in [[verb] for verb in _GIT] or "--hard" in words))
        or (name == "git" and plain[:1] in (["checkout"], ["switch"]) and not {"-b", "-c", "-B"} & set(words))
    )
    return f"files, by `{step.text[:60]}`" if rewrites and not any(flag in words for flag in _ONLY_LOOKING) else ""


def _paths_given_to_git(words: Words) -> list[str]:
    """The files that git is told to restore, move or remove, where it is told which."""
    plain = operands(words)
    if plain[:1] != ["git"] or any(flag in words for flag in _ONLY_LOOKING):
        return []
    if plain[1:2] == ["checkout"] and "--" in words:
        return list(words[words.index("--") + 1 :])
    if plain[1:2] == ["checkout"] and all(re.search(r"\.[a-z]+$", word) for word in plain[2:]):
        return plain[2:]
    return plain[2:] if plain[1:2] in (["restore"], ["mv"], ["rm"]) else []


def _mass_edit(step: ShellStep, words: Words) -> str:
    """`find` or `xargs` with a command that edits. Which files it gets is not known, unless `-name` says."""
    names = [word for before, word in pairwise(words) if before == "-name"]
    start = next((at for at, word in enumerate(words) if word in _RUN_ON_EACH), len(words))
    command = (*words[start:], "files.any")
    edits = "-delete" in words or (start < len(words) and edited_by(step._replace(writes=()), command))
    return f"files, by `{step.text[:60]}`" if edits and (not names or any(map(is_source, names))) else ""


def may_be_harmless(edited: str, line: str) -> bool:
    """Whether an edit only formats or changes the branch, or is of a path that is unknown, temporary, docs or CI."""
    is_bare = edited.lstrip(".").replace("-", "").isalnum()
    variable = re.match(r"\$\{?(\w+)", edited)
    is_made_there = variable and re.search(rf"(?i)\b{variable[1]}=\S*(?:mktemp|[/\\$]te?mp\b)", line)
    is_temporary = bool(is_made_there) or (is_bare and "cd /tmp" in line)
    return (
        is_temporary
        or (bool(line) and _is_not_surely_code(edited))
        or bool(re.match(_KEEPS_MEANING, edited))
        or bool(edited and re.search(f"{_SCRATCH}|{_BESIDE_THE_CODE}", edited.replace("\\", "/")))
    )


def _is_not_surely_code(path: str) -> bool:
    """Shell commands mostly copy and remove results: a hidden or outside folder, or a file of a rare kind."""
    if path.startswith("files, by") or not path:
        return False
    name = path.rstrip("/").rpartition("/")[2]
    if suffix := name.lstrip(".").partition(".")[2].rpartition(".")[2]:
        return suffix.isalnum() and suffix not in _CODE_SUFFIXES.split()
    return bool(re.search(r"^~|(?:^|/)\.(?!worktrees)\w", path))


def is_in_another_language(edited: str, runner: str) -> bool:
    """Whether a file is code that this runner does not read, as `App.tsx` is to `cargo test`."""
    if runner == "pytest":
        return bool(re.search(r"(?:^|/)frontend/.*(?<!\.py)$", edited))
    if runner in ("npm", "pnpm", "yarn", "bun"):
        return bool(re.search(r"(?:^|/)backend/.*\.(?:py|go|rs|java|kt|rb)$", edited))
    own = next((suffixes for runners, suffixes in _LANGUAGES.items() if runner in runners.split()), None)
    is_code = any(edited.endswith(suffixes) for suffixes in _LANGUAGES.values())
    return own is not None and is_code and not edited.endswith(own)


def pulled_nothing(words: Words, output: str) -> bool:
    is_update = words[:2] in (("git", "pull"), ("git", "merge"), ("git", "rebase"))
    is_level = "Already up to date" in output or ("Current branch" in output and "is up to date" in output)
    return is_update and is_level and "Fast-forward" not in output and "Successfully rebased" not in output


def scripted_edit(step: ShellStep, line: str) -> str:
    """An inline script that writes files, as in `python - <<EOF`."""
    is_interpreter = bool(step.words) and program(step.words[0]) in ("python", "node", "ruby")
    reads_here_document = "<<" in line and not operands(step.words[1:])
    inline = is_interpreter and (reads_here_document or "-c" in step.words or "-e" in step.words)
    writes = any(
        call in line for call in (".write(", "write_text(", "write_bytes(", "writeFile", "os.remove(", ".unlink(")
    )
    if not (inline and writes) or "stdout.write(" in line:
        return ""
    named = list(map("".join, re.findall(_QUOTED_FILE, line))) or re.findall(_PATH, line)
    own = (path for path in named if is_source(path) and not path.startswith("/tmp/"))
    return "" if named and all(re.search(_BESIDE_THE_CODE, path) for path in own) else "files, by an inline script"
