"""From bytes to values that know where they stand. Readers raise `Blocked` for what they cannot read."""
