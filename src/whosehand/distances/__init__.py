"""Distances between profiles, and between rows of z-scores."""
