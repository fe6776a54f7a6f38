"""The local web page: parse, call the public functions, render."""
