"""The real dbt-bigquery, with Google's reference evaluator in place of the service."""

import re
from unittest.mock import patch

import pyarrow as pa

from harness.bigquery.client import PROJECT, Client, Result
from harness.bigquery.evaluator import whole_numbers
from harness.engines.base import BUILT, GIVEN, BaseEngine

MOST_WRITTEN = 5000
PLAIN_TYPES = {"bool": "bool", "float": "float64", "double": "float64", "date32[day]": "date", "time64[us]": "time"}


def literal(text, quote="'"):
    return quote + re.sub(r"[\\'`\n\r]", lambda found: f"\\x{ord(found[0]):02x}", text) + quote


def type_for(arrow):
    if pa.types.is_decimal(arrow):
        return "numeric" if arrow.scale <= 9 and arrow.precision - arrow.scale <= 29 else "bignumeric"
    if pa.types.is_timestamp(arrow):
        return "timestamp" if arrow.tz else "datetime"
    if pa.types.is_list(arrow):
        return f"array<{type_for(arrow.value_type)}>"
    if pa.types.is_struct(arrow):
        return f"struct<{', '.join(f'{literal(field.name, chr(96))} {type_for(field.type)}' for field in arrow)}>"
    return "int64" if pa.types.is_integer(arrow) else PLAIN_TYPES.get(str(arrow), "string")


def constant(value, arrow):
    if isinstance(value, list):
        return f"{type_for(arrow)}[{', '.join(constant(one, arrow.value_type) for one in value)}]"
    if isinstance(value, dict):
        return f"{type_for(arrow)}({', '.join(constant(value[field.name], field.type) for field in arrow)})"
    if arrow == pa.float32():
        # It has no four-byte floats, so one stands for its shortest text.
        return constant(pa.scalar(value, arrow).cast("string").as_py(), pa.float64())
    return f"cast({'null' if value is None else literal(str(value))} as {type_for(arrow)})"


class Engine(BaseEngine):
    name = "bigquery"

    def __init__(self, folder):
        super().__init__(folder)
        self.client = Client()
        self.client.datasets |= {BUILT: {}, GIVEN: {}}

    def profile(self):
        login = {"method": "oauth-secrets", "token": "none"}
        return {"type": "bigquery", **login, "project": PROJECT, "dataset": BUILT, "threads": 1, "job_retries": 0}

    def lent(self):
        return patch("dbt.adapters.bigquery.connections.create_bigquery_client", lambda _: self.client)

    def store(self, tables):
        for name, table in self.evaluated(tables).items():
            row = pa.struct(table.schema)
            self.client.datasets[GIVEN][name] = kept = self.client.select(
                f"select * from unnest(array<{type_for(row)}>"
                f"[{', '.join(constant(one, row) for one in table.slice(0, MOST_WRITTEN).to_pylist())}])"
            )
            # The evaluator is slow to read so many constants. Only tables of whole numbers are that long.
            kept.rows.extend(map(whole_numbers, table.slice(MOST_WRITTEN).to_pylist()))

    def execute(self, sql):
        named = re.sub(rf"\b({GIVEN}|{BUILT})\.(\w+)", rf"`{PROJECT}`.`\1`.`\2`", sql)
        return list(map(dict, Result(self.client.run(named))))

    def rows(self, table, schema=BUILT):
        return list(map(dict, Result(self.client.table(schema, table))))

    def table_names(self):
        return sorted((dataset, name) for dataset, tables in self.client.datasets.items() for name in tables)
