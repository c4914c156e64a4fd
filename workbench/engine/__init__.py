"""Configuration, input resolution, runs, and what depends on what."""
