"""BigQuery, whose adapter has jobs in place of cursors."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from dbt_winnow.engines.base import Column, Kind, Rows
from dbt_winnow.engines.preview import PreviewEngine


def _escaped(text: str, quote: str) -> str:
    return quote + text.translate({92: "\\\\", 10: "\\n", 13: "\\r", ord(quote): "\\" + quote}) + quote


class BigQuery(PreviewEngine):
    sqlglot_dialect = "bigquery"
    title, loader = "BigQuery", "`bq load`"
    text_type, timestamp_type = "string", "datetime"
    own_kinds: ClassVar[Mapping[str, Kind]] = {
        "datetime": Kind.TIMESTAMP,
        "timestamp": Kind.INSTANT,
        **dict.fromkeys(["numeric", "bignumeric"], Kind.EXACT),
    }
    sending_method = "raw_execute"

    def __init__(self, adapter: Any) -> None:
        super().__init__(adapter)
        # As it is before macros are kept from writing.
        self._send = adapter.connections.raw_execute

    def _rows(self, sql: str) -> Rows:
        _, rows = self._send(sql)
        return Rows([field.name for field in rows.schema], [tuple(row.values()) for row in rows])

    def quote(self, name: str) -> str:
        return _escaped(name, "`")

    def literal(self, text: str) -> str:
        return _escaped(text, "'")

    def type_for(self, contract_type: str) -> str:
        return {"bigint": "int64", "double": "float64"}.get(contract_type) or super().type_for(contract_type)

    def columns(self, relation: str) -> list[Column]:
        fields = self._guarded(self._send, f"select * from {relation} limit 0")[1].schema
        return [self._column(one.name, "array" if one.mode == "REPEATED" else one.field_type.lower()) for one in fields]

    def schemas(self) -> list[str]:
        return list(self.adapter.list_schemas(self.database))

    def has_schema(self, schema: str) -> bool:
        # A dataset whose name starts with an underscore is not listed.
        return bool(self.adapter.check_schema_exists(self.database, schema))

    def tables_in(self, schema: str) -> list[str]:
        dataset = self.adapter.Relation.create(database=self.database, schema=schema)
        return [one.identifier for one in self.adapter.list_relations_without_caching(dataset)]

    def table_key(self, name: str) -> str:
        return name

    def shuffled(self, columns: Sequence[Column], seed: int) -> str:
        return f"farm_fingerprint(to_json_string(struct({seed}, {', '.join(column.sql for column in columns)})))"

    def as_time_in(self, timestamp: str, column: Column) -> str:
        return f"timestamp({timestamp}, 'UTC')" if column.kind is Kind.INSTANT else timestamp
