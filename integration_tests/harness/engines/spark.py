"""Local Spark. dbt-spark finds the session that is made here, whose catalog is in memory, for speed."""

import tempfile
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import pyarrow as pa
import pyarrow.parquet
from dbt.adapters.spark.connections import SparkCredentials
from pyspark.sql import SparkSession

from harness.engines.base import BUILT, GIVEN, SharedEngine

ANSI = "spark.sql.ansi.enabled"
FOR_SMALL_TABLES = {
    "spark.master": "local[1]",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.memory": "3g",
    "spark.driver.extraJavaOptions": "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m -Xss8m",
    # Each sort and broadcast takes a page, and those of the default size fill the heap.
    "spark.buffer.pageSize": "1m",
    "spark.sql.ui.retainedExecutions": "10",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.maxPlanStringLength": "1000",
    "spark.sql.ui.explainMode": "simple",
}


@cache
def session():
    folder = tempfile.TemporaryDirectory()
    spark = SparkSession.builder.config(map={**FOR_SMALL_TABLES, "spark.sql.warehouse.dir": folder.name}).getOrCreate()
    spark.sparkContext.setLogLevel("OFF")
    spark.kept_folder = folder
    return spark


class Engine(SharedEngine):
    name = "spark"
    is_ansi = False
    zone = "America/New_York"

    def profile(self):
        parameters = {"spark.sql.session.timeZone": self.zone}
        return {
            "type": "spark",
            "method": "session",
            "host": "NA",
            "schema": BUILT,
            "server_side_parameters": parameters,
        }

    def empty(self):
        for (schema,) in session().sql("show databases").collect():
            if schema != "default":
                session().sql(f"drop database `{schema}` cascade")

    @contextmanager
    def lent(self):
        self.take()
        as_shipped = SparkCredentials.__post_init__

        def with_mode(credentials):
            # dbt-spark turns ANSI mode off, whatever the profile says.
            as_shipped(credentials)
            credentials.server_side_parameters[ANSI] = str(self.is_ansi).lower()

        with (
            patch.object(SparkCredentials, "__post_init__", with_mode),
            patch.object(SparkSession.Builder, "enableHiveSupport", lambda builder: builder),
        ):
            yield

    def sql(self, sql):
        self.take()
        return session().sql(sql)

    def store(self, tables):
        self.sql(f"create database if not exists {GIVEN}")
        for name, table in self.evaluated(tables).items():
            folder = tempfile.mkdtemp(dir=self.folder)
            fields = [field.with_type(pa.string()) if pa.types.is_time(field.type) else field for field in table.schema]
            pyarrow.parquet.write_table(table.cast(pa.schema(fields)), f"{folder}/rows.parquet")
            self.sql(f"drop table if exists {GIVEN}.{name}")
            self.sql(f"create table {GIVEN}.{name} using parquet location '{folder}'")

    def rows(self, table, schema=BUILT):
        return [row.asDict() for row in self.sql(f"select * from `{schema}`.`{table}`").collect()]

    def execute(self, sql):
        self.sql(sql)

    def table_names(self):
        schemas = [schema for (schema,) in self.sql("show databases").collect()]
        return sorted(
            (schema, row[1]) for schema in schemas for row in self.sql(f"show tables in `{schema}`").collect()
        )
