"""Every call to the operating system for files, locks and processes."""
