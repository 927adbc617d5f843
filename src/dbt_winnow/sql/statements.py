"""Splits SQL into statements, and keeps users' Jinja from sending any that writes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from sqlglot import Dialect
from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import Token, TokenType

from dbt_winnow.engines import Engine
from dbt_winnow.errors import WouldWriteError

_QUERIES = {"select", "with", "from", "values", "("}
_DESCRIPTIONS = {"show", "describe", "desc"}
_WRITES = {TokenType.INSERT, TokenType.UPDATE, TokenType.DELETE, TokenType.MERGE, TokenType.INTO}
_QUERY_COMMENT = re.compile(r"\A\s*/\*.*?\*/", re.DOTALL)
_TRANSACTIONS = {"begin", "commit", "rollback"}


def statements_in(sql: str, dialect: str) -> list[list[Token]]:
    tokens = Dialect.get_or_raise(dialect).tokenize(sql)
    parts = groupby(tokens, lambda token: token.token_type is TokenType.SEMICOLON)
    return [list(part) for is_end, part in parts if not is_end]


def _only_reads(sql: str, engine: Engine) -> bool:
    try:
        for tokens in statements_in(sql, engine.sqlglot_dialect):
            verb = tokens[0].text.lower()
            if verb not in _QUERIES | _DESCRIPTIONS or any(token.token_type in _WRITES for token in tokens):
                return False
            if verb in _QUERIES:
                engine.refuse_writes(sql[tokens[0].start : tokens[-1].end + 1])
    except (TokenError, WouldWriteError):
        return False
    return True


@contextmanager
def writes_withheld(engine: Engine) -> Iterator[list[str]]:
    """A macro can run SQL while it is only being rendered. Gives a list that grows by each statement held back."""
    connections, withheld = engine.adapter.connections, []
    send = getattr(connections, engine.sending_method)

    def send_if_reading(sql: str, *others: Any, **named: Any) -> Any:
        if _only_reads(sql, engine):
            return send(sql, *others, **named)
        statement = _QUERY_COMMENT.sub("", sql, count=1).strip()
        if statement.rstrip(";").lower() not in _TRANSACTIONS:
            withheld.append(statement)
        return send("select 1", **({"auto_begin": False} if engine.sending_method == "add_query" else {}))

    setattr(connections, engine.sending_method, send_if_reading)
    try:
        yield withheld
    finally:
        setattr(connections, engine.sending_method, send)
