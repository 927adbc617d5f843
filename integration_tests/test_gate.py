"""A bad batch is explained, and goes no further."""

import pytest

GOOD = [[1, "monday", "1"], [2, "monday", "2"]]
BAD = [[3, "tuesday", "3"], [4, "tuesday", "four"]]
MODELS = ["rejected", "gate", "clean", "report"]


def give(project, rows, corrections=()):
    project.give(
        {
            "landed": ({"input_id": "bigint", "_batch_id": "text", "id": "text"}, rows),
            "corrections": ({"input_id": "bigint", "field": "text", "corrected_text": "text"}, corrections),
        }
    )


def ids(project, table):
    return sorted(row["input_id"] for row in project.engine.rows(table))


@pytest.fixture
def gated(consumer):
    consumer.write(
        {
            "models/raw.sql": "{{ winnow.stage(source('given', 'landed')) }}",
            "models/classified.sql": "{{ winnow.classify(ref('raw'), corrections=source('given', 'corrections')) }}",
            "models/rejected.sql": "{{ winnow.rejected(ref('classified')) }}",
            "models/clean.sql": "{{ winnow.accepted(ref('classified'), rejected=ref('rejected')) }}",
            "models/report.sql": "select input_id from {{ ref('clean') }}",
            "models/pipeline.yml": """
models:
  - name: raw
    config: {meta: {owner: sales}}
    data_tests:
      - winnow.routed_once: {name: once, arguments: {accepted: ref('clean'), rejected: ref('rejected')}}
  - name: classified
    config: {meta: {owner: sales, data_contract: {fields: [{name: id, type: bigint}]}}}
    data_tests:
      - winnow.reject_rate: {name: gate, arguments: {max_share: 0.4, rejected: ref('rejected')}}
""",
        }
    )
    give(consumer, GOOD)
    return consumer


def test_a_good_batch_then_a_bad_one_then_the_mended_one(gated):
    gated.succeed("build")

    give(gated, GOOD + BAD)
    run = gated.dbt("build")
    assert [run.verdict(name) for name in MODELS] == ["success", "fail 1", "skipped", "skipped"]
    assert [ids(gated, table) for table in ("rejected", "clean", "report")] == [[4], [1, 2], [1, 2]]

    give(gated, GOOD + BAD, [[4, "id", "4"]])
    gated.succeed("build")
    assert [ids(gated, table) for table in ("rejected", "clean", "report")] == [[], [1, 2, 3, 4], [1, 2, 3, 4]]


def test_a_lost_row_stops_the_models_downstream(gated):
    gated.edit("models/clean.sql", "}}", "}} and input_id > 1")
    run = gated.dbt("build")
    assert (run.verdict("once"), run.verdict("report")) == ("fail 1", "skipped")


def test_a_gate_on_a_clean_view_is_an_error(gated):
    gated.edit("models/clean.sql", "{{ winnow", "{{ config(materialized='view') }}{{ winnow")
    assert "a clean view would show a bad batch anyway. Set `materialized: table`" in gated.dbt("build").refusal(
        "clean"
    )

    gated.edit("models/pipeline.yml", "0.4, rejected: ref('rejected')", "0.4")
    gated.succeed("build")


def test_a_gate_that_the_clean_model_does_not_wait_for_is_reported(gated):
    gated.edit("models/clean.sql", ", rejected=ref('rejected')", "")
    assert "the reject_rate gate cannot hold this model back" in gated.succeed("build").output
