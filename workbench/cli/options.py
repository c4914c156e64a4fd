"""Options that several commands share."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

# Shells complete these as paths. The command that opens a path says what is wrong with it.
FILE = click.Path(readable=False)
FOLDER = click.Path(file_okay=False, readable=False)


def project_options(command: Callable[..., int]) -> Callable[..., int]:
    """Adds --root, --config and --allow-outside-root, and passes the command a `project`."""

    @click.option("--root", type=FOLDER, metavar="DIR", help="Default: the folder of the configuration.")
    @click.option(
        "--config",
        type=FILE,
        metavar="FILE",
        help="Default: workbench.yml in the root, else the nearest one from here upward.",
    )
    @click.option("--allow-outside-root", is_flag=True, help="Read paths and links that lead out of the root.")
    @functools.wraps(command)
    def with_project(root: str | None, config: str | None, allow_outside_root: bool, **options: Any) -> int:
        from workbench.engine.project import Project

        return command(project=Project.find(root, config, allow_outside=allow_outside_root), **options)

    return with_project


def format_option(*others: str) -> Callable[[F], F]:
    choices = click.Choice(["text", "json", *others])
    return click.option("--format", "format_", type=choices, default="text", help="Default: text.")


subject_option = click.option(
    "--subject", "subjects", multiple=True, metavar="S", help="Only this subject. Repeatable."
)
gate_option = click.option("--gate", "gates", multiple=True, metavar="G", help="Only this gate. Repeatable.")
