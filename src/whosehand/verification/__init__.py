"""Verification methods: each takes strings, and weighs a text against each author on their own."""
