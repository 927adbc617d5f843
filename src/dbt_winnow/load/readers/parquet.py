"""Parquet."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet
from pyarrow import types

from dbt_winnow.errors import WinnowError
from dbt_winnow.load.batches import Batch, column_names
from dbt_winnow.load.files import InputFile
from dbt_winnow.load.readers.typed import as_text, without_exponent

_BATCH_CELLS = 1_000_000
_CAST_BY_ARROW = (
    types.is_string,
    types.is_large_string,
    types.is_integer,
    types.is_boolean,
    types.is_date,
    types.is_null,
)


def read_parquet(file: InputFile) -> Iterator[Batch]:
    try:
        parquet = pyarrow.parquet.ParquetFile(file.binary(), pre_buffer=False)
        names = parquet.schema_arrow.names
        column_names(names, file.options.reserved)
        yield Batch.of_rows(names, [])
        for rows in parquet.iter_batches(_BATCH_CELLS // max(len(names), 8)):
            yield Batch.of_table(names, [_as_texts(column) for column in rows.columns], rows.num_rows)
    except (pa.ArrowException, OSError, OverflowError) as error:
        raise WinnowError(f"It cannot be read as Parquet: {error}. Fetch it again, or give --format.") from error


def _as_texts(column: pa.Array) -> pa.Array:
    kind = column.type
    if types.is_dictionary(kind):
        return _as_texts(column.dictionary_decode())
    if any(is_kind(kind) for is_kind in _CAST_BY_ARROW):
        return column.cast(pa.string())
    if types.is_timestamp(kind) or types.is_time(kind):
        in_utc = column.cast(pa.timestamp(kind.unit, "UTC")) if getattr(kind, "tz", None) else column
        return pc.replace_substring_regex(in_utc.cast(pa.string()), r"(?:\.0+|(\.\d*[1-9])0+)(Z?)$", r"\1\2")
    if types.is_floating(kind) or types.is_decimal(kind):
        texts = column.cast(pa.string())
        if not pc.any(pc.match_substring(texts, "e", ignore_case=True)).as_py():
            return texts
        return pa.array(
            [without_exponent(text) if text and "e" in text.lower() else text for text in texts.to_pylist()],
            pa.string(),
        )
    return pa.array(map(as_text, column.to_pylist()), pa.string())
