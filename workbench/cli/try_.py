from typing import Any

import click

from workbench.cli.options import format_option, project_options, subject_option
from workbench.cli.output import show, show_json
from workbench.engine.project import Project
from workbench.files.globs import nfc
from workbench.matching import fold
from workbench.model import ExitCode, WorkbenchError
from workbench.model.report import SCHEMA
from workbench.reports import lab as report
from workbench.review.lab.korean import probe
from workbench.review.lab.materials import gather
from workbench.review.lab.overview import overview
from workbench.review.lab.search import Lab
from workbench.review.lab.sentences import try_sentence
from workbench.review.lab.tokens import profile
from workbench.review.lab.trial import try_token


@click.command("try")
@click.argument("sentence", required=False)
@click.option("--token", metavar="TOKEN", help="Look up one token.")
@click.option("--add", metavar="TOKEN", help="Try a new token, without saving.")
@click.option("--replace", nargs=2, metavar="OLD NEW", help="Try a narrowed token, without saving.")
@click.option("--no-exemptions", is_flag=True, help="Match as if no gate had exemptions.")
@subject_option
@format_option()
@project_options
def command(
    project: Project,
    sentence: str | None,
    token: str | None,
    add: str | None,
    replace: tuple[str, str] | None,
    no_exemptions: bool,
    subjects: tuple[str, ...],
    format_: str,
) -> int:
    """See which tokens catch a sentence.

    With no sentence and no token, see how the lists fare on the project's own sentences.
    Exits 0, or 3 if a list is BLOCKED.
    """
    if sum(one is not None for one in (sentence, token, add, replace)) > 1:
        raise WorkbenchError("Give only one of a sentence, --token, --add and --replace.")
    if any(text is not None and not fold(text) for text in (sentence, token, add, *(replace or ()))):
        raise WorkbenchError("The text to try is blank.")
    if any("\ud800" <= char <= "\udfff" for text in (sentence, token, add, *(replace or ())) for char in text or ""):
        raise WorkbenchError("The text to try is not valid UTF-8.")
    engine = project.engine()
    engine.select(subjects, ())
    lab = Lab(gather(engine), [nfc(name) for name in subjects], exemptions=not no_exemptions)
    if not lab.lists:
        raise WorkbenchError(report.NO_LISTS)
    answer: dict[str, Any]
    if sentence is not None:
        answer = {"sentence": try_sentence(lab, sentence)}
        lines = list(report.sentence_lines(lab, answer["sentence"]))
    elif word := token or add or (replace and replace[1]):
        if token:
            answer = {"token": profile(lab, word)}
            lines = list(report.profile_lines(answer["token"]))
        else:
            answer = {"trial": try_token(lab, word, replace[0] if replace else None)}
            lines = list(report.token_trial_lines(answer["trial"]))
        answer["probes"] = probe(lab, word, replace[0] if replace else None)
        lines += [*report.probe_lines(answer["probes"]), *report.caveat_lines(lab, inputs=True)]
    else:
        answer = {"overview": overview(lab)}
        lines = list(report.overview_lines(lab, answer["overview"]))
    if format_ == "json":
        show_json(
            {
                "schema": SCHEMA,
                "exemptions": lab.exemptions,
                **{name: report.plain(value) for name, value in answer.items()},
                "blocked": [{"tokens": one.label, "reason": str(each)} for one in lab.blocked for each in one.missing],
                "unread": [{"subject": name, "input": one.input, "reason": str(one)} for name, one in lab.missing],
            }
        )
    else:
        show([*report.mode_lines(lab), *lines])
    return ExitCode.NOT_PROVEN if lab.blocked else ExitCode.PASS
