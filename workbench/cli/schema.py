import json

import click

from workbench.cli.output import complain, write
from workbench.config.schema import config_schema


@click.command("schema")
def command() -> int:
    """Print the JSON Schema of workbench.yml, for editors."""
    warnings: list[str] = []
    write(json.dumps(config_schema(warnings), ensure_ascii=False, indent=2) + "\n")
    for warning in warnings:
        complain(f"Warning: {warning}")
    return 0
