"""The model file. See docs/model-format.md."""
