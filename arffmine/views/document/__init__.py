"""A small document model, so that a text is written once and shown in several formats."""

from importlib import import_module

from arffmine.views.document.model import Document

SUFFIXES = {"text": ".txt", "markdown": ".md", "latex": ".tex", "html": ".html"}


def render(document: Document, output_format: str) -> str:
    """The document in one of the formats of `SUFFIXES`, each of which is a module here."""
    rendered: str = import_module(f"{__name__}.{output_format}").render(document)
    return rendered
