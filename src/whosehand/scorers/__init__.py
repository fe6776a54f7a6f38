"""Methods that score a text against each known author. They take strings, never files."""
