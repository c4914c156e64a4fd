"""Captured HTTP exchanges, replayed on the loopback to the client under test."""

from workbench.loop.replay.captures import read_exchanges
from workbench.loop.replay.server import Replay

__all__ = ["Replay", "read_exchanges"]
