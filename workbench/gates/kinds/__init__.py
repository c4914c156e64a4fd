"""The built-in kinds of gate, one in each file."""
