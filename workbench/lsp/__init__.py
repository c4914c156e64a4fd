"""The language server: the same engine, on the text in an editor."""
