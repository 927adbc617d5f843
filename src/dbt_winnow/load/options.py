"""The options that say how a file is read. They are the fields of ReadOptions."""

import io
from collections.abc import Callable

import click

from dbt_winnow.load.readers import READERS


def _delimiter(_context: click.Context, _option: click.Parameter, written: str | None) -> str | None:
    delimiter = "\t" if written in ("tab", "\\t") else written
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise click.BadParameter("write one character, such as ';', or the word tab.")
    return delimiter


def _encoding(_context: click.Context, _option: click.Parameter, written: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), written)
    except LookupError as error:
        raise click.BadParameter(f"there is no text encoding '{written}'. Try cp1252, latin-1 or utf-16.") from error
    return written


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option("--format", type=click.Choice(list(READERS)), help="Default: by each file's suffix."),
        click.option("--encoding", default="utf-8", show_default=True, callback=_encoding, help="Of text files."),
        click.option(
            "--delimiter", metavar="CHARACTER", callback=_delimiter, help="Default: a comma, semicolon, tab or pipe."
        ),
        click.option(
            "--no-quotes", "has_quotes", flag_value=False, default=True, help="A quote is text like any other."
        ),
        click.option("--header-row", type=click.IntRange(min=1), metavar="N", help="The header's line or row, from 1."),
        click.option("--sheet", help="Of a workbook. Default: the only one with data."),
    ]
    for option in reversed(options):
        command = option(command)
    return command
