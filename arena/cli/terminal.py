"""Tables, warnings and progress bars, in which users' text stays text."""

import logging
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

# A pipe has no width to fold a table to.
out = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


class EachOnce(logging.Handler):
    """Tells problems on stderr, which most games would repeat."""

    def __init__(self) -> None:
        super().__init__()
        self._told: set[str] = set()

    def tell(self, problem: str, prefix: str = "") -> None:
        if problem not in self._told:
            self._told.add(problem)
            print(f"{prefix}{problem}", file=sys.stderr, flush=True)

    def emit(self, record: logging.LogRecord) -> None:
        self.tell(getattr(record, "problem", None) or self.format(record))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    out.print(table)


def progress_bar(*, auto_refresh: bool = True) -> Progress:
    """On stderr, and only if a person is there to see it."""
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(
        *columns,
        console=err,
        auto_refresh=auto_refresh,
        transient=True,
        redirect_stdout=out.is_terminal,
        disable=not err.is_terminal,
    )
