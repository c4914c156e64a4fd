"""Captured HTTP exchanges, replayed on the loopback to the client under test."""
