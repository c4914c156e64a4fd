"""Contracts, receipts, and claims held against what ran."""
