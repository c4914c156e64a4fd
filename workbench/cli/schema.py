import click

from workbench.cli.output import complain, show_json
from workbench.config.schema import config_schema


@click.command("schema")
def command() -> int:
    """Print the JSON Schema of workbench.yml, for editors."""
    warnings: list[str] = []
    show_json(config_schema(warnings))
    for warning in warnings:
        complain(f"Warning: {warning}")
    return 0
