"""Benchmarks. `make bench` runs them all; `python -m tests.benchmarks NAME` runs some. They are not tests."""
