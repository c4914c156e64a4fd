"""ProofGate contracts: read one, run it, and read the receipt that it leaves."""

from workbench.evidence.contracts.contract import FILE_NAME, Contract, describe, load_contract
from workbench.evidence.contracts.receipts import OUTPUT_FOLDER, is_current, read_receipt
from workbench.evidence.contracts.running import verify

__all__ = [
    "FILE_NAME",
    "OUTPUT_FOLDER",
    "Contract",
    "describe",
    "is_current",
    "load_contract",
    "read_receipt",
    "verify",
]
