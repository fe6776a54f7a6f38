"""From scores to probabilities, learned on held-out works."""
