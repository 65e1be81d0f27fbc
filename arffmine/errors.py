"""The one exception family. A message says where, what, and how to fix it."""


class ArffmineError(ValueError):
    """Something that the user can put right. The command line prints it and exits with 2."""


class InputError(ArffmineError):
    """Data that is malformed or ambiguous."""

    def __init__(self, problem: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(problem, source, line)
        self.problem, self.source, self.line = problem, source, line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else ""]))
        return f"{place}: {self.problem}" if place else self.problem


class OptionError(ArffmineError):
    """A threshold or another option that cannot be meant."""


class LimitError(ArffmineError):
    """A job past a stated limit."""
