"""Codex rollouts and Claude Code transcripts, read as turns."""
