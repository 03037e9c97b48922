import errno
import sys

import typer

from arena import __version__
from arena.cli import bench, check, hosting, league, match, tournament, workshop
from arena.engine.errors import Refusal

# The original servers' flags belong to their games, so the host reads them.
_ORIGINAL_FLAGS = {"allow_extra_args": True, "ignore_unknown_options": True}

cli = typer.Typer(
    help="Five worlds where keyboards and bots share a match. With no command, opens the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
cli.command(context_settings=_ORIGINAL_FLAGS)(hosting.play)
cli.command(context_settings=_ORIGINAL_FLAGS)(hosting.serve)
for command in (
    hosting.join,
    workshop.new_bot,
    check.check,
    match.match,
    tournament.tournament,
    league.results,
    league.replay,
    bench.bench,
):
    cli.command()(command)


def run(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        print(f"Arena {__version__}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve" if "--headless" in arguments else "play", *arguments]
    try:
        cli(arguments, prog_name="arena")
    except Refusal as refusal:
        print(f"arena: {refusal}", file=sys.stderr)
        # As Orbit's original server does for a value out of range.
        sys.exit(errno.EINVAL)
