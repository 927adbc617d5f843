"""dbt parses the macros of each dialect, and sqlglot the SQL that they write. No server or adapter is needed."""

import shutil

import pytest
import sqlglot
from sqlglot import exp

from harness.dialects import DIALECTS, catch_self_test_queries, project_in_dialect
from harness.project import PACKAGE


def unparsed_queries(folder, dialect, only="dialect", package=PACKAGE):
    """Return the names of the self-test's queries that the dialect's parser refuses, each with its error."""
    project = project_in_dialect(folder, dialect, package)
    queries = catch_self_test_queries(project, dialect, "--args", f"{{only: {only}}}")
    assert len(queries) > 20
    unparsed = {}
    for name, query in queries:
        try:
            # A dialect's `set_up` may be a setting.
            sqlglot.parse_one(query, read=dialect).assert_is(exp.Set if query.startswith("set ") else exp.Query)
        except (sqlglot.errors.SqlglotError, AssertionError) as error:
            unparsed[name] = str(error)
    return unparsed


def test_no_dialect_is_left_out():
    folders = {folder.name for folder in (PACKAGE / "macros/dialect").iterdir() if folder.is_dir()}
    assert folders == {*DIALECTS, "shared", "standard"}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_its_entries_parse(tmp_path, dialect):
    assert unparsed_queries(tmp_path, dialect) == {}


@pytest.mark.long
@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_whole_self_test_parses(tmp_path, dialect):
    assert unparsed_queries(tmp_path, dialect, "null") == {}


def copy_with_length(tmp_path, body):
    """Return a copy of the package, in which Trino's entry `length` has this body."""
    package = tmp_path / "package"
    for part in ("macros", "tests"):
        shutil.copytree(PACKAGE / part, package / part)
    shutil.copy(PACKAGE / "dbt_project.yml", package)
    file = package / "macros/dialect/trino/dialect.sql"
    faulty = """
        {% macro trino__winnow_dialect() %}
            {{ return(dict(winnow.sound_dialect(), length=winnow.faulty_length)) }}
        {% endmacro %}
        {% macro faulty_length(text) %}BODY{% endmacro %}"""
    file.write_text(file.read_text().replace("trino__winnow_dialect", "sound_dialect") + faulty.replace("BODY", body))
    return package


@pytest.mark.long
def test_a_fault_in_the_jinja_of_an_engine_is_found(tmp_path):
    with pytest.raises(AssertionError, match=r"unexpected '}', expected '\)'"):
        unparsed_queries(tmp_path, "trino", package=copy_with_length(tmp_path, "{{ return(text }}"))


@pytest.mark.long
def test_a_fault_in_the_sql_of_an_engine_is_found(tmp_path):
    package = copy_with_length(tmp_path, "{{ return('length(' ~ text) }}")
    assert list(unparsed_queries(tmp_path, "trino", package=package)) == ["the dialect entry length"]
