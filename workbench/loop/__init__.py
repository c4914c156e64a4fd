"""Generate, verify, retry: only verified output stays."""
