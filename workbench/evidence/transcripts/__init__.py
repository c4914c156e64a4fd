"""Codex rollouts and Claude Code transcripts, read as turns."""

from workbench.evidence.transcripts.reading import UnreadableTranscript, read_turn, read_turns

__all__ = ["UnreadableTranscript", "read_turn", "read_turns"]
