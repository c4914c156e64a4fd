"""What `workbench.yml` says, and how it is read."""
