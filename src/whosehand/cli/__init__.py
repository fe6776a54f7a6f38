"""The command: parse, call the function of the same name, print."""
