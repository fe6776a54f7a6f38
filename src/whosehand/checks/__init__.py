"""Checks on the texts: what would bias an answer, and what rules one out."""
