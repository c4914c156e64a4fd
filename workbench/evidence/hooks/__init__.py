"""The hooks that coding agents call, and their place in the settings."""
