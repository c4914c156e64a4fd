"""The mutation for receipt."""

import copy
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from workbench.gates import Expected, Mutant, Mutation
from workbench.gates.kinds.receipt import Receipt


def receipt(gate: Receipt) -> Iterator[Mutation]:
    for node, _ in gate.in_.taken:
        data, path = copy.deepcopy(node.data), node.location.path
        check = data["checks"][-1]
        check["verdict"] = "FAIL"
        mutant = Mutant({path: json.dumps(data)}, [Expected(path, f"{check['id']} is FAIL")])
        yield Mutation(f"fail the check {check['id']} in {path}, under an overall PASS", [mutant])


MUTATIONS: dict[str, Callable[[Any], Iterable[Mutation]]] = {"receipt": receipt}
