"""Word lists as people keep them: lines, bullets, glossaries, and entries that say what to use and why."""
