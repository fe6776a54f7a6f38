"""One counting engine for every method."""
