"""Verification by a threshold on an author's own distances."""
