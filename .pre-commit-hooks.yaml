- id: workbench
  name: workbench check
  description: Run the gates. BLOCKED and UNPROVEN stop the commit, as FAIL does.
  entry: workbench check --quiet
  language: python
  # A gate reads files that did not change, and a deleted file can block one.
  pass_filenames: false
  always_run: true
