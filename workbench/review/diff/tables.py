"""The stored form of a basis: gates, checks and inputs each stand once in a table, and are named by position."""

from workbench.review.diff.model import Json

VERSION = 1
_LISTS_OF_CHECKS = ("declared", "checks")


def folded(gates: list[Json], *, complete: bool) -> Json:
    """The tables for the gate of each result."""
    tables: dict[str, list[Json]] = {"gates": [], "checks": [], "inputs": []}
    by_content: dict[tuple[str, str], int] = {}
    by_identity: dict[int, int] = {}

    def position(table: str, row: Json) -> int:
        if id(row) not in by_identity:
            flat = dict(row)
            if table == "checks":
                flat["inputs"] = {name: position("inputs", one) for name, one in row["inputs"].items()}
            elif table == "gates":
                flat |= {key: [position("checks", one) for one in row[key]] for key in _LISTS_OF_CHECKS}
                flat["for_each"] = row["for_each"] and position("inputs", row["for_each"])
            by_identity[id(row)] = by_content.setdefault((table, repr(flat)), len(tables[table]))
            if by_identity[id(row)] == len(tables[table]):
                tables[table].append(flat)
        return by_identity[id(row)]

    return {"version": VERSION, "complete": complete, "results": [position("gates", one) for one in gates], **tables}


def unfolded(basis: Json) -> list[Json]:
    """The gate of each result, with each position replaced by what stands there."""
    inputs = basis["inputs"]
    checks = [{**one, "inputs": {name: inputs[at] for name, at in one["inputs"].items()}} for one in basis["checks"]]
    gates = [
        {
            **gate,
            "for_each": None if gate["for_each"] is None else inputs[gate["for_each"]],
            **{key: [checks[at] for at in gate[key]] for key in _LISTS_OF_CHECKS},
        }
        for gate in basis["gates"]
    ]
    return [gates[at] for at in basis["results"]]
