"""What stands behind a result: explanations."""
