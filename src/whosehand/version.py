"""The release number, alone in a file so that reading it imports nothing."""

__version__ = "0.1.0"
