"""Works, passages and folds: scores with a work, or a whole author, really held out."""
