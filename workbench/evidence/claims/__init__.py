"""Finds claims in an agent's answer, and holds each against the commands of the same turn."""
