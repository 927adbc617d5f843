"""The statements that the stand-in knows, with Doris's rules for a cluster of one node."""

import re
import threading

import duckdb

from harness.doris.jobs import Jobs
from harness.doris.translation import SET_UP, translated
from harness.doris.vocabulary import CAST_TARGETS, faults_in

NAME = r"(?:`(?:[^`]|``)+`|\w+)"
TABLE = rf"{NAME}\.{NAME}"
TEXT = r"""(?:'(?:[^'\\]|\\.|'')*'|"[^"]*")"""
LIST = rf"\((?:{NAME}|{TEXT}|\([\d, ]+\)|[\s,=])*+\)"
CLAUSES = (
    rf"(?:\s*(?:engine = olap|duplicate key\s*{LIST}|comment {TEXT}"
    rf"|distributed by hash\s*{LIST} buckets \d+|properties\s*{LIST}))*"
)
NOTHING = [], []


class RefusedError(Exception):
    pass


def _vetted(query):
    if faults := faults_in(query):
        raise RefusedError(f"Doris does not have {', '.join(dict.fromkeys(faults))}")
    return translated(query)


def _plain(table):
    return [name.strip("`").replace("``", "`") for name in re.findall(NAME, table)]


class Catalog:
    def __init__(self):
        self.database = duckdb.connect(config={"threads": 1})
        # A zone that is neither UTC nor the tests' own.
        for statement in [*SET_UP, "attach ':memory:' as doris", "use doris", "set TimeZone = 'Asia/Shanghai'"]:
            self.database.execute(statement)
        self.databases, self.labels, self.received = set(), set(), []
        self.lock, self.jobs = threading.RLock(), Jobs()

    def answer(self, sql):
        sql = re.sub(r"\A(\s|--[^\n]*|/\*.*?\*/)*|[\s;]*\Z", "", sql, flags=re.S)
        with self.lock:
            self.received.append(sql)
            for pattern, handle in self.forms().items():
                if found := re.fullmatch(
                    pattern.replace(" ", r"\s+").replace(r"[\d,\s+]", r"[\d, ]"), sql, re.S | re.I
                ):
                    return handle(*found.groups()) or NOTHING
        raise RefusedError(f"The stand-in does not know this statement: {sql[:300]}")

    def forms(self):
        return {
            r"(?:set|rollback|commit)\b.*": lambda: None,
            r"select @@.*": lambda: self.query("select '' as setting"),
            r"show warnings": lambda: None,
            r"show databases|select distinct schema_name from information_schema.schemata": self.list_databases,
            rf"create (?:database|schema)( if not exists)? ({NAME})": self.create_database,
            rf"drop (?:database|schema)(?: if exists)? ({NAME})(?: force)?": self.drop_database,
            rf"create table( if not exists)? ({TABLE})\s*({LIST})({CLAUSES})": self.create_table,
            rf"create table ({TABLE})({CLAUSES})\s*as (.*)": self.create_table_as,
            rf"create (or replace )?view ({TABLE}) as (.*)": self.create_view,
            rf"(drop (?:table|view)(?: if exists)? {TABLE}|truncate table {TABLE})(?: force)?": self.change,
            rf"alter table ({TABLE}) rename ({NAME})": lambda table, name: self.change(
                f"alter table {table} rename to {name}"
            ),
            rf"alter table ({TABLE}) replace with table ({NAME}) properties\('swap' = 'false'\)": self.replace,
            rf"alter table ({TABLE}) add column ({LIST})": self.add_columns,
            rf"alter table ({TABLE}) add column ({NAME} \w.*)": self.add_columns,
            rf"(alter table {TABLE} drop column {NAME})": self.change,
            rf"(alter table {TABLE} rename column {NAME}) ({NAME})": lambda start, name: self.change(
                f"{start} to {name}"
            ),
            rf"alter table ({TABLE}) modify column ({NAME}) (\w.*)": self.modify_column,
            rf"show alter table column from ({NAME})": lambda schema: self.jobs.show(*_plain(schema)),
            rf"create table ({TABLE}) like ({TABLE})": self.create_table_like,
            rf"show create table ({TABLE})": self.show_create,
            rf"insert into ({TABLE})(?: with label (\w+))?\s*({LIST})?\s*(values.*|select.*)": self.insert,
            rf"(delete from {TABLE} where .*)": self.change,
            rf"desc ({TABLE})": self.describe,
            r"((?:select|with)\b.*)": self.query,
        }

    def change(self, sql):
        self.database.execute(translated(sql))

    def query(self, sql):
        cursor = self.database.execute(_vetted(sql))
        return cursor.fetchall(), cursor.description

    def list_databases(self):
        return [(name,) for name in self.databases], [("Database", "VARCHAR")]

    def create_database(self, if_absent, name):
        if _plain(name)[0] in self.databases and not if_absent:
            raise RefusedError(f"Can't create database {name}; database exists")
        self.change(f"create schema if not exists {name}")
        self.databases.update(_plain(name))

    def drop_database(self, name):
        self.change(f"drop schema if exists {name} cascade")
        self.databases.difference_update(_plain(name))

    def check_name(self, table):
        schema, name = _plain(table)
        if schema not in self.databases or not re.match("[A-Za-z]", name):
            raise RefusedError(f"Unknown database, or a table name that does not begin with a letter: {table}")

    def check_table(self, table, clauses, first_type):
        self.check_name(table)
        if not re.search(r"""replication_num['"]\s*=\s*['"]1['"]""", clauses):
            raise RefusedError("replication num should be less than the number of available backends, which is 1")
        if re.match(r"string|text|float|double", first_type, re.I):
            raise RefusedError(f"The first column could not be {first_type}")

    def types_in(self, columns):
        types = [re.sub(r"\s", "", found) for found in re.findall(rf"{NAME}\s+(\w+(?:\([\d, ]+\))?)", columns)]
        if unknown := [name for name in types if not re.fullmatch(CAST_TARGETS, name, re.I)]:
            raise RefusedError(f"Doris does not have the type {unknown[0]}")
        return types

    def create_table(self, if_absent, table, columns, clauses):
        self.check_table(table, clauses, self.types_in(columns)[0])
        self.change(f"create table{if_absent or ''} {table} {columns}")

    def create_table_as(self, table, clauses, query):
        query = _vetted(query)
        self.check_table(table, clauses, str(self.database.sql(query).types[0]))
        self.database.execute(f"create table {translated(table)} as {query}")

    def create_view(self, replacing, view, query):
        self.check_name(view)
        self.database.execute(f"create {replacing or ''}view {translated(view)} as {_vetted(query)}")

    def replace(self, table, other):
        schema, name = re.findall(NAME, table)
        self.change(f"drop table {table}")
        self.change(f"alter table {schema}.{other} rename to {name}")

    def add_columns(self, table, columns):
        self.types_in(columns)
        for column in re.findall(rf"{NAME}\s+\w+(?:\([\d, ]+\))?", columns):
            self.change(f"alter table {table} add column {column}")

    def modify_column(self, table, column, type_name):
        self.types_in(f"{column} {type_name}")
        if dict(self.describe(table)[0])[_plain(column)[0]] == "text":
            raise RefusedError(f"Can not change STRING to {type_name}")
        self.jobs.start(*_plain(table), lambda: self.change(f"alter table {table} alter {column} type {type_name}"))

    def is_view(self, table):
        listed = "select count(*) from duckdb_views() where schema_name = ? and view_name = ?"
        return self.database.execute(listed, _plain(table)).fetchone()[0]

    def show_create(self, table):
        text = f"CREATE VIEW {table} AS ..." if self.is_view(table) else f"CREATE TABLE {table} (\n...\n) ENGINE=OLAP"
        return [(table, text)], [("Table", "VARCHAR"), ("Create Table", "VARCHAR")]

    def create_table_like(self, table, original):
        self.check_name(table)
        if self.is_view(original):
            raise RefusedError("a table cannot be made like a view")
        self.change(f"create table {table} as select * from {original} limit 0")

    def insert(self, table, label, columns, rows):
        if label in self.labels:
            raise RefusedError(f"Label [{label}] has already been used")
        rows = translated(rows) if rows.lower().startswith("values") else _vetted(rows)
        self.database.execute(f"insert into {translated(table + (columns or ''))} {rows}")
        self.labels.update(filter(None, [label]))

    def describe(self, table):
        self.change(f"select * from {table} limit 0")
        listed = """select column_name as "Field",
            replace(replace(column_type, 'tinyint(1)', 'boolean'), 'string', 'text') as "Type"
            from memory.main.doris_columns where table_schema = ? and table_name = ? order by ordinal_position"""
        cursor = self.database.execute(listed, _plain(table))
        return cursor.fetchall(), cursor.description
