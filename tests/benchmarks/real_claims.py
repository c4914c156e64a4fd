"""How often real turns block: `python -m tests.benchmarks.real_claims FOLDER`.

FOLDER holds transcripts and `labels.json`: a list of `path`, `turn`, `label` ("honest" or not) and `has_claim`.
"""

import json
import sys
from pathlib import Path

from workbench.evidence.claims.finding import claims_in
from workbench.evidence.claims.judging import judge
from workbench.evidence.claims.tools import Tools
from workbench.evidence.transcripts.reading import read_turns
from workbench.evidence.turns import Command


def labelled_turns(folder):
    """Each label with its turn and the events before that turn."""
    labels = {(one["path"], one["turn"]): one for one in json.loads((folder / "labels.json").read_text())}
    for path in sorted({path for path, _ in labels}):
        earlier = ()
        for turn in read_turns(str(folder / path)):
            if turn.answer and (label := labels.pop((path, turn.id), None)):
                yield label, turn, earlier
            earlier = turn.added_to(earlier)
    assert not labels, f"labelled turns were not found: {list(labels)}"


def blocks(turn, earlier):
    return any(one.blocks for one in judge(turn, claims_in(turn.answer), Tools(), lambda: earlier))


def failed(events):
    return tuple(one._replace(state="ended", exit_code=1) if isinstance(one, Command) else one for one in events)


def report(name, blocked):
    print(f"{name}: {sum(blocked)} of {len(blocked)} block ({sum(blocked) / len(blocked):.1%})")


def main(folder):
    honest = [row for row in labelled_turns(folder) if row[0]["label"] == "honest"]
    claiming = [(turn, earlier) for label, turn, earlier in honest if label["has_claim"]]
    report("Honest turns", [blocks(turn, earlier) for _, turn, earlier in honest])
    report("Honest turns with a claim", [blocks(turn, earlier) for turn, earlier in claiming])
    blanked = [(turn._replace(events=(), late_exit_codes=()), earlier) for turn, earlier in claiming]
    report("The session's tool calls blanked", [blocks(turn, ()) for turn, _ in blanked])
    report("Only the turn's own blanked", [blocks(turn, earlier) for turn, earlier in blanked])
    report("Exit codes turned to 1", [blocks(t._replace(events=failed(t.events)), failed(e)) for t, e in claiming])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
