"""The live app. It renders, and decides nothing."""
