"""Results as text and other formats. They render, and decide nothing."""
