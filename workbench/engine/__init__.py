"""Input resolution, runs, and what depends on what."""
