"""What stands behind a result: explanations, and checks on the texts."""
