"""The layers that verify a converted screen."""
