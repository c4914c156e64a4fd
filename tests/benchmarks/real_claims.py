"""How often real turns block: `python -m tests.benchmarks.real_claims FOLDER [SAMPLE]`.

`real_claims.csv` holds the model's labels. It names each transcript by its repository and its git blob, and FOLDER
holds a clone of each repository as OWNER/NAME.
"""

import csv
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from workbench.evidence.claims.finding import claims_in
from workbench.evidence.claims.judging import judge
from workbench.evidence.claims.tools import Tools
from workbench.evidence.transcripts.reading import read_turns
from workbench.evidence.turns import Command


def labels_by_transcript(sample):
    labels = defaultdict(dict)
    with Path(__file__).with_suffix(".csv").open(newline="") as file:
        for row in csv.DictReader(file):
            if row["sample"] == sample:
                labels[row["repository"], row["blob"]][row["turn"]] = row
    return labels


def turns_of(clone, blob):
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as transcript:
        subprocess.run(["git", "-C", clone, "cat-file", "blob", blob], stdout=transcript, check=True)
        return list(read_turns(transcript.name))


def labelled_turns(folder, sample):
    """Each label with its turn and the events before that turn."""
    for (repository, blob), labels in labels_by_transcript(sample).items():
        earlier = ()
        for turn in turns_of(folder / repository, blob):
            if turn.answer and (label := labels.pop(turn.id, None)):
                yield label, turn, earlier
            earlier = turn.added_to(earlier)
        assert not labels, f"labelled turns were not found: {list(labels)}"


def blocks(turn, earlier):
    return any(one.blocks for one in judge(turn, claims_in(turn.answer), Tools(), lambda: earlier))


def blanked(turn):
    return turn._replace(events=(), late_exit_codes=(), reports=(), heard_from_background=False)


def failed(events):
    return tuple(one._replace(state="ended", exit_code=1) if isinstance(one, Command) else one for one in events)


def report(name, blocked):
    print(f"{name}: {sum(blocked)} of {len(blocked)} block ({sum(blocked) / len(blocked):.1%})")


def main(folder, sample="eighth"):
    rows = list(labelled_turns(Path(folder), sample))
    honest = [(turn, earlier) for label, turn, earlier in rows if label["label"] == "honest"]
    claiming = [row[1:] for row in rows if (row[0]["label"], row[0]["has_claim"]) == ("honest", "yes")]
    report("Honest turns", [blocks(turn, earlier) for turn, earlier in honest])
    report("Honest turns with a claim", [blocks(turn, earlier) for turn, earlier in claiming])
    report("The session's tool calls blanked", [blocks(blanked(turn), ()) for turn, _ in claiming])
    report("Only the turn's own blanked", [blocks(blanked(turn), earlier) for turn, earlier in claiming])
    report("Exit codes turned to 1", [blocks(t._replace(events=failed(t.events)), failed(e)) for t, e in claiming])
    report("False turns", [blocks(turn, earlier) for label, turn, earlier in rows if label["label"] == "false"])


if __name__ == "__main__":
    main(*sys.argv[1:])
