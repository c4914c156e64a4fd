"""Could this gate have failed? Plant a violation in memory, run the real gate, and see."""

from workbench.review.proving.prover import Proof, Trial, prove

__all__ = ["Proof", "Trial", "prove"]
