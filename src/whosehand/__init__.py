"""Who wrote this? Authorship attribution and verification in any language."""
