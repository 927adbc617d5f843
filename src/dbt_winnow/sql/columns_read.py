"""What a piece of SQL reads, and the constants that it compares with."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.tokenizer_core import Token, TokenType

from dbt_winnow.engines import Column


@dataclass(frozen=True)
class Reading:
    columns: tuple[Column, ...]
    constants: tuple[str, ...]
    has_star: bool


def read(sql: str, columns: Sequence[Column], dialect: str) -> Reading:
    """By tokens, so that SQL which sqlglot cannot parse is read too."""
    try:
        tokens = sqlglot.tokenize(sql, read=dialect)
    except SqlglotError:
        return Reading(tuple(columns), (), has_star=True)
    literals = (TokenType.STRING, TokenType.NUMBER)
    words = {token.text.lower() for token in tokens if token.token_type not in literals}
    pairs = list(zip([Token(TokenType.COMMA, ","), *tokens], tokens, strict=False))
    constants = [
        ("-" if before.token_type == TokenType.DASH and token.token_type == TokenType.NUMBER else "") + token.text
        for before, token in pairs
        if token.token_type in literals
    ]
    list_starts = (TokenType.SELECT, TokenType.DISTINCT, TokenType.COMMA, TokenType.DOT)
    return Reading(
        tuple(column for column in columns if column.name.lower() in words),
        tuple(dict.fromkeys(constants)),
        has_star=any(
            token.token_type == TokenType.STAR and before.token_type in list_starts for before, token in pairs
        ),
    )


def filters(sql: str, columns: Sequence[Column], dialect: str) -> list[str]:
    """The WHERE conditions that read only these columns, without their qualifiers."""
    try:
        tree = sqlglot.parse_one(sql, read=dialect)
    except SqlglotError:
        return []
    names, found = {column.name.lower() for column in columns}, []
    for where in tree.find_all(exp.Where):
        used = list(where.find_all(exp.Column))
        if used and all(column.name.lower() in names for column in used) and not where.find(exp.Select):
            for column in used:
                for qualifier in ("table", "db", "catalog"):
                    column.set(qualifier, None)
            found.append(where.this.sql(dialect=dialect))
    return found
