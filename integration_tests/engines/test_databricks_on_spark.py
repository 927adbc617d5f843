"""The statements that the commands send to Databricks, on the nearest engine that can be run."""

from types import SimpleNamespace

import pytest

from dbt_winnow.engines.databricks import Databricks

pytestmark = pytest.mark.only_on("spark")


def test_its_own_tables_are_made_in_a_catalog_and_found_again(consumer):
    def execute(sql):
        found = consumer.engine.sql(sql)
        return SimpleNamespace(description=[(name,) for name in found.columns], fetchall=found.collect)

    engine = Databricks(SimpleNamespace(config=SimpleNamespace(credentials=SimpleNamespace(database="spark_catalog"))))
    engine._handle = SimpleNamespace(execute=execute)
    assert not engine.has_table("records", "told")
    engine.ensure_table("records", "told", {"note": "text", "at": "timestamp"})
    relation = engine.relation("records", "told")
    engine.run(
        f"insert into {relation} values ({engine.literal('${a}')}, {engine.constant('2026-01-02', 'timestamp')})"
    )
    assert (relation, engine.has_table("records", "TOLD")) == ("`spark_catalog`.`records`.`told`", True)
    assert [(column.name, column.is_time) for column in engine.columns(relation)] == [("note", False), ("at", True)]
    assert engine.value(f"select note from {relation}") == "${a}"
