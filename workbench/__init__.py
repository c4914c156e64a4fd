"""A terminal review workbench: a green result is only as good as what was really checked."""

__version__ = "0.1.0"
