"""ProofGate contracts: read one, run it, and read the receipt that it leaves."""
