"""Ridge regression on the n-grams of several views."""
