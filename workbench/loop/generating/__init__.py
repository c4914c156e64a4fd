"""Asks a generator for one file, away from the project, and puts its answer together."""

from workbench.loop.generating.asking import Answer, generate

__all__ = ["Answer", "generate"]
