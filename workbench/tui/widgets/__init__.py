"""Widgets drawn with the Line API, so that only what is visible costs anything."""
