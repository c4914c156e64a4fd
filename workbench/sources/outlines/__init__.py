"""Documents as headings, paragraphs, list items and tables, whatever format they are kept in."""
