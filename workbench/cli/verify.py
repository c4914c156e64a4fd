from pathlib import Path

import click

from workbench.cli.options import FILE, FOLDER, format_option
from workbench.cli.output import complain, show_json, write
from workbench.evidence.contracts.contract import FILE_NAME, load_contract
from workbench.evidence.contracts.running import verify
from workbench.gates.kinds.receipt import OUTPUT_FOLDER
from workbench.model import Verdict
from workbench.model.wording import printable


@click.command("verify")
@click.option(
    "--contract", "--config", "path", type=FILE, metavar="FILE", default=FILE_NAME, help=f"By default {FILE_NAME}."
)
@click.option(
    "--output-dir", type=FOLDER, metavar="DIR", help=f"Where receipts go. By default {OUTPUT_FOLDER}, by the contract."
)
@click.option("--strict", is_flag=True, expose_value=False, help="Changes nothing: only PASS ever exits with 0.")
@format_option()
def command(path: str, output_dir: str | None, format_: str) -> int:
    """Run a contract's checks, and write a receipt."""
    receipt = verify(
        load_contract(path), output_dir, complain if format_ == "json" else lambda line: write(f"{line}\n")
    )
    written = Path(output_dir or Path(path).parent / OUTPUT_FOLDER) / "receipt.json"
    if format_ == "json":
        show_json(receipt)
    else:
        write(printable(f"{receipt['verdict']} {receipt['gate']}. Receipt: {written}") + "\n")
    return Verdict(receipt["verdict"]).exit_code
