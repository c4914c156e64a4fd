import click

from workbench.cli import garbage_collection
from workbench.cli.language import language_option, use_language
from workbench.cli.options import FILE, FOLDER
from workbench.engine.project import Project


@click.command("lsp")
@click.option("--root", type=FOLDER, metavar="DIR", help="Default: the folder of the configuration.")
@click.option("--config", type=FILE, metavar="FILE", help="Default: the nearest workbench.yml above each file.")
@click.option("--allow-outside-root", is_flag=True, help="Read paths and links that lead out of the root.")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors always pass it.
@language_option
def command(root: str | None, config: str | None, allow_outside_root: bool, lang: str | None) -> int:
    """Run a language server for an editor, on standard input and output."""
    from workbench.lsp.server import serve

    use_language(lang)
    project = Project.find(root, config, allow_outside=allow_outside_root) if root or config else None
    serve(project, allow_outside=allow_outside_root, after_run=garbage_collection.LiveCollector().after_run)
    return 0
