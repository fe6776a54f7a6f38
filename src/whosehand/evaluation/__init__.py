"""Measuring methods on texts whose authors are known."""
