"""Converts a WebSquare screen by rules alone: its XML to an IR, and the IR to TSX."""
