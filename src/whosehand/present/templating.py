"""How Jinja is set up, for the report and for the web page."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from whosehand.present import phrases


def templates_in(folder: Path) -> Environment:
    """Every value is escaped, and a misspelt name is an error."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["phrases"] = phrases
    return environment
