"""Asks a generator for one file, away from the project, and puts its answer together."""

from workbench.loop.generating.asking import Generated, generate

__all__ = ["Generated", "generate"]
