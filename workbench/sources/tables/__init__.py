"""One reading of CSV files and workbooks, for content, word lists, specs, cases and results."""
