"""Asks a generator for one file, away from the project, and puts its answer together."""
