"""Contracts, receipts, and claims held against what ran."""

from typing import Any

Json = dict[str, Any]
