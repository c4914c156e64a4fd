"""Specs and what is checked against them: the slicer, the ledger of rules, the test design."""
