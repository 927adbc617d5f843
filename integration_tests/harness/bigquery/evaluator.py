"""Runs one query on the evaluator, over tables that are held here."""

import ctypes
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import wasmtime
from google.api_core.exceptions import BadRequest
from zetasql.core import wasm_client
from zetasql.core.exceptions import ServerError
from zetasql.wasi import get_wasm_path
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as service
from zetasql.wasi._pb2.zetasql.proto.options_pb2 import LanguageOptionsProto
from zetasql.wasi._pb2.zetasql.public import options_pb2

# The evaluator has these, and BigQuery has not.
ABSENT_FEATURES = ("NANOS", "PICOS", "FLOAT32", "INLINE_LAMBDA", "PARAMETERIZED_TYPES", "UUID", "MAP_TYPE")


@dataclass(frozen=True)
class Table:
    """In the evaluator's own messages."""

    columns: list
    rows: list


class Client(wasm_client.WasmClient):
    """The package's own copies a byte at a time."""

    def _address(self, start):
        return ctypes.addressof(self.memory.data_ptr().contents) + start % 2**32

    def write_bytes(self, start, data):
        ctypes.memmove(self._address(start), data, len(data))

    def read_bytes(self, start, size):
        return ctypes.string_at(self._address(start), size)

    def call(self, method, request, response):
        return self.call_grpc_func(f"ZetaSqlLocalService_{method}", request, response)


def refusal(message):
    return BadRequest(message, errors=[{"reason": "invalidQuery", "message": message}])


def cached_config():
    config = wasmtime.Config()
    config.cache = True
    return config


@cache
def client():
    with patch.object(wasm_client, "Config", cached_config):
        return Client(get_wasm_path())


@cache
def language():
    every = client().call(
        "GetLanguageOptions", service.LanguageOptionsRequest(maximum_features=True), LanguageOptionsProto
    )
    features = [
        one
        for one in every.enabled_language_features
        if not any(word in options_pb2.LanguageFeature.Name(one) for word in ABSENT_FEATURES)
    ]
    return LanguageOptionsProto(product_mode=options_pb2.PRODUCT_EXTERNAL, enabled_language_features=features)


def _answer(method, request, response, tables):
    request.options.language_options.CopyFrom(language())
    request.options.default_timezone = "UTC"
    request.options.error_message_mode = options_pb2.ERROR_MESSAGE_MULTI_LINE_WITH_CARET
    request.simple_catalog.builtin_function_options.language_options.CopyFrom(language())
    for name, table in tables.items():
        request.simple_catalog.table.add(name=name, column=table.columns)
        request.table_content[name].table_data.row.extend(table.rows)
    try:
        return client().call(method, request, response)
    except ServerError as error:
        raise refusal(str(error)) from None
    except wasmtime.Trap as error:
        client.cache_clear()
        raise refusal(f"the evaluator broke down: {str(error)[-200:]}") from None


def selected(sql, tables):
    answer = _answer("EvaluateQuery", service.EvaluateQueryRequest(sql=sql), service.EvaluateQueryResponse, tables)
    if answer.prepared.HasField("prepared_query_id"):
        release = service.UnprepareQueryRequest(prepared_query_id=answer.prepared.prepared_query_id)
        client().call_grpc_func("ZetaSqlLocalService_UnprepareQuery", release)
    return Table(list(answer.prepared.columns), list(answer.content.table_data.row))


def changed_rows(sql, tables):
    """Those that an INSERT adds, or a DELETE removes."""
    answer = _answer("EvaluateModify", service.EvaluateModifyRequest(sql=sql), service.EvaluateModifyResponse, tables)
    return [service.TableData.Row(cell=row.cell) for row in answer.content]


def whole_numbers(row):
    return service.TableData.Row(cell=[{} if cell is None else {"int64_value": cell} for cell in row.values()])
