"""The runs that can be compared: the files as they are, a revision, a saved report, or the app's first read."""

import json
from contextlib import suppress
from dataclasses import replace
from operator import index
from pathlib import Path

from workbench.config.load import load_config
from workbench.config.model import Config
from workbench.engine.engine import Engine
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.files import kind_of, open_regular
from workbench.files.git import Commit, GitError, Repository
from workbench.model import Blocked, Cause, ConfigError, Verdict, WorkbenchError
from workbench.model.errors import refuse_newer
from workbench.model.message import Message
from workbench.model.report import SCHEMA, finding_json
from workbench.review.diff.basis import Describer, shared_rules
from workbench.review.diff.model import Json, Side
from workbench.review.diff.tables import VERSION, unfolded
from workbench.sources.decoding import decode

_FIELDS = {
    **dict.fromkeys(("subject", "gate", "kind", "verdict"), str),
    **dict.fromkeys(("checked", "skipped"), dict),
    **dict.fromkeys(("findings", "exempted", "missing"), list),
}
_NO_TEXTS = "A report does not hold the content that was checked, so no text differences are shown."
_NO_BASIS = (
    "The report has no basis, so only verdicts, findings, missing inputs and counts were compared."
    " Not compared: the tokens, cases and rules themselves, thresholds, skips, exemptions and other options."
)
_PARTIAL = "The report covers only some subjects or gates. The others count as new."


def side_of(engine: Engine, name: str = "now") -> Side:
    report = engine.run()
    results = {result.key: result.to_json() for result in report.results}
    describer = Describer(engine)
    bases = {key: describer.gate(task) for key, task in engine.tasks().items()}
    source = engine.config.node.source
    files = {source.path: source.text.encode(errors="replace")}
    for path in engine.workspace.paths_read():
        with suppress(Blocked):
            files[path] = engine.workspace.data(path)
    near_misses = [finding_json(near) for near in report.near_misses]
    return Side(name, results, bases, shared_rules(engine), files, near_misses=near_misses, report=report)


def baseline(project: Project, config: Config, against: str) -> Side:
    """A file of that name is a report. Anything else is a revision."""
    if kind_of(against) in ("file", "other"):
        return saved_report(Path(against))
    try:
        with Repository(project.root) as repository:
            return revision(project, config, repository, repository.commit(against))
    except GitError as error:
        raise WorkbenchError(f"There is no report file {against}, and it is no revision: {error}") from None


def revision(project: Project, current: Config, repository: Repository, commit: Commit) -> Side:
    files, path = repository.at(commit.id), project.config_path
    config, notes = current, []
    try:
        config = load_config(decode(path, files.read(path)))
    except ConfigError as error:
        raise WorkbenchError(
            Message("The configuration of {commit} cannot be used:\n{error}", commit=commit.id[:7], error=error)
        ) from None
    except Blocked as error:
        if error.cause not in (Cause.NO_FILE, Cause.OUTSIDE_ROOT):
            raise WorkbenchError(
                Message(
                    "{path} of {commit} cannot be read: {detail}", path=path, commit=commit.id[:7], detail=error.detail
                )
            ) from None
        why = Message("did not exist then") if error.cause is Cause.NO_FILE else Message("lies outside the repository")
        notes.append(
            Message(
                "{path} {why}, so both sides use the current one and changes to it are not compared.",
                path=path,
                why=why,
            )
        )
    return replace(side_of(Engine(config, Workspace(files)), str(commit)), notes=tuple(notes))


def saved_report(path: Path) -> Side:
    if kind_of(path) != "file":
        raise WorkbenchError(f"{path} is not a regular file.")
    refusal = WorkbenchError(f"{path} is not a report. Write one with `workbench check --format json`.")
    try:
        with open_regular(path) as file:
            report = json.load(file)
        if report["schema"] > SCHEMA:
            raise WorkbenchError(f"{path} has schema {report['schema']}, newer than this workbench reads. Upgrade it.")
        results = {(one["subject"], one["gate"]): one for one in report["results"]}
        if not results or not all(map(_is_result, results.values())):
            raise refusal
        side = Side(str(path), results, None, notes=(_NO_BASIS, _NO_TEXTS), near_misses=report["near_misses"])
        if "basis" not in report:
            return side
        basis = report["basis"]
        refuse_newer(path, index(basis["version"]), VERSION)
        bases = dict(zip(results, unfolded(basis), strict=True))
        notes = (_NO_TEXTS,) if basis["complete"] else (_PARTIAL, _NO_TEXTS)
        return replace(side, bases=bases, rules=basis.get("rules"), notes=notes)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise refusal from None


def _is_result(one: Json) -> bool:
    return all(isinstance(one[name], kind) for name, kind in _FIELDS.items()) and one["verdict"] in list(Verdict)
