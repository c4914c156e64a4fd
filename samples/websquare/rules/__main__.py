"""`python -m rules ir SCREEN` prints a screen's IR. `python -m rules tsx` turns the IR on its input into TSX."""

import argparse
import json
import sys
from pathlib import Path

from rules.screen import ScreenError, read_screen
from rules.tsx import write_tsx


def main() -> None:
    parser = argparse.ArgumentParser(prog="rules", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("ir").add_argument("screen", type=Path, help="a file under screens/ADAPTER/")
    steps.add_parser("tsx")
    arguments = parser.parse_args()
    try:
        if arguments.step == "ir":
            text = json.dumps(read_screen(arguments.screen), ensure_ascii=False) + "\n"
        else:
            text = write_tsx(json.load(sys.stdin.buffer))
    except ScreenError as error:
        sys.exit(f"Error: {error}")
    sys.stdout.buffer.write(text.encode())


main()
