"""The token lab: what token lists catch, miss and over-block. It is advice, and changes no verdict."""
