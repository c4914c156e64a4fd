"""reStructuredText through docutils. No directive or role is run, so nothing is included or fetched."""
