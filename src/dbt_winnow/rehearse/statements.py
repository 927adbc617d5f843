"""Splits SQL into statements, and keeps users' Jinja from sending any that writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from sqlglot import Dialect
from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import Token, TokenType

from dbt_winnow.project import Project

_READS = {"select", "with", "from", "values", "show", "describe", "desc", "("}
_WRITES = {TokenType.INSERT, TokenType.UPDATE, TokenType.DELETE, TokenType.MERGE, TokenType.INTO}
_TRANSACTIONS = {"begin", "commit", "rollback"}


def statements_in(sql: str, dialect: str) -> list[list[Token]]:
    tokens = Dialect.get_or_raise(dialect).tokenize(sql)
    parts = groupby(tokens, lambda token: token.token_type is TokenType.SEMICOLON)
    return [list(part) for is_end, part in parts if not is_end]


def _only_reads(sql: str, dialect: str) -> bool:
    try:
        return all(
            tokens[0].text.lower() in _READS and not any(token.token_type in _WRITES for token in tokens)
            for tokens in statements_in(sql, dialect)
        )
    except TokenError:
        return False


@contextmanager
def writes_withheld(project: Project) -> Iterator[list[str]]:
    """A macro can run SQL while it is only being rendered. Gives the statements that were held back."""
    connections, withheld = project.adapter.connections, []
    send = connections.add_query

    def add_query(sql: str, *others: Any, **named: Any) -> Any:
        if _only_reads(sql, project.engine.sqlglot_dialect):
            return send(sql, *others, **named)
        if sql.strip().rstrip(";").lower() not in _TRANSACTIONS:
            withheld.append(sql)
        return send("select 1", auto_begin=False)

    connections.add_query = add_query
    try:
        yield withheld
    finally:
        connections.add_query = send
