"""Which blind spots are listed, that their suggestions close them, and accepting one."""

import json

import pytest
import yaml

from dbt_winnow import WinnowError
from harness.project import Project

SENT = """
    select i as id, i % 7 as shop_id, ['new', 'paid'][i % 2 + 1] as status, ['Ng', 'Li'][i % 2 + 1] as surname,
        'note ' || i as note, (i + 0.5)::decimal(6, 2) as amount, (i + 0.5)::decimal(6, 2) as balance,
        i * 1.5::double as latitude, date '2026-04-01' as due, date '2026-03-01' as placed_on
    from range(20) r(i)"""
OPEN = [
    ("unread", "every row lost, since no check reads it", None),
    ("orders", "a lost row", None),
    ("orders", "a copied row", None),
    ("orders", "two offsetting amounts", "amount"),
    ("orders", "two offsetting amounts", "balance"),
    *(("orders", "a NULL", column) for column in ("shop_id", "status", "amount", "balance", "placed_on")),
    ("orders", "a negative number", "amount"),
    ("orders", "an unknown category", "status"),
    ("orders", "a time far in the future", "placed_on"),
    ("orders", "a retyped column", "id"),
]
NOT_NULL = {"not_null": {"arguments": {"column_name": "id"}}}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project.consumer(tmp_path_factory.mktemp("spots"))
    project.give({"sent": SENT})
    read = "select * from {{ source('given', 'sent') }}"
    project.write({"models/orders.sql": read, "models/unread.sql": "select 1 as id", "models/absent.sql": read})
    project.succeed("run", "--exclude", "absent")
    return project


def write_tests(project, tests, of_unread=()):
    config = {"access": "public", "meta": {"owner": "sales"}}
    models = [
        {"name": "orders", "config": config, "data_tests": tests},
        {"name": "unread", "config": {"meta": config["meta"]}, "data_tests": [*of_unread]},
    ]
    project.write({"models/orders.yml": {"models": models}})


def named(spots):
    return [(spot.model, spot.breakage, spot.column) for spot in spots]


def test_only_what_suits_a_column_is_listed_and_each_suggestion_closes_its_spot(project):
    write_tests(project, [NOT_NULL])
    with project.entered(), project.prover() as prover:
        spots = prover.prove(["orders", "unread"]).blind_spots
    assert named(spots) == OPEN

    of_unread, *of_orders = (yaml.safe_load(spot.suggestion) for spot in spots)
    write_tests(project, [NOT_NULL, *of_orders], [of_unread])
    with project.entered(), project.prover() as prover:
        proof = prover.prove(["orders", "unread"])
    assert [(check.name, check.reason) for check in proof.checks if check.verdict != "proven"] == []
    assert named(proof.blind_spots) == [("unread", "a copied row", None), ("unread", "a NULL", "id")]


def test_an_accepted_spot_passes_strict_and_one_that_is_not_judged_does_not(project):
    skipped = {"winnow.aggregates_agree": {"name": "agree", "arguments": {"expression": "1", "to": "ref('absent')"}}}
    failing = {"winnow.in_range": {"name": "large", "arguments": {"column_name": "amount", "min": 2}}}
    accepted = [
        {"model": "orders", "breakage": "a NULL", "reason": "[red]Optional[/red]"},
        {"model": "orders", "breakage": "an unknown category", "column": "STATUS", "reason": "More will come."},
        {"model": "orders", "breakage": "a blank", "reason": "Stale"},
        {"model": "unread", "breakage": "a blank", "reason": "Not selected"},
    ]
    write_tests(project, [NOT_NULL, skipped, failing])
    project.write({"mine.yml": {"accepted_blind_spots": accepted}})
    run = project.winnow("prove", "-s", "test_name:not_null", "--strict", "--breakages=mine.yml", "--json=proof.json")
    found = json.loads((project.folder / "proof.json").read_text())
    assert (run.exit_code, found["blind_spots"]) == (1, [])
    assert {spot["reason"] for spot in found["unjudged_blind_spots"]} == {
        "It may be caught by a check that was skipped: agree."
    }
    assert [(spot["column"], spot["reason"]) for spot in found["accepted_blind_spots"]] == [
        *((column, "[red]Optional[/red]") for column in ("shop_id", "status", "amount", "balance", "placed_on")),
        ("status", "More will come."),
    ]
    assert [spot["reason"] for spot in found["needless_acceptances"]] == ["Stale"]
    assert "[red]Optional[/red]" in run.output
    assert run.output.endswith("Blind spots: 0, and 6 accepted, and 7 not judged. Seed: 0.\n")

    rest = [{"model": "orders", "breakage": one["breakage"], "reason": "So"} for one in found["unjudged_blind_spots"]]
    mistakes = {
        "`reason` is missing": {"model": "orders", "breakage": "a NULL"},
        "`reason` must be one text": {"model": "orders", "breakage": "a NULL", "reason": " "},
        "no blind spot is called 'a nul'": {"model": "orders", "breakage": "a nul", "reason": "So"},
        "'order' names 0 models": {"model": "order", "breakage": "a NULL", "reason": "So"},
    }
    with project.entered(), project.prover() as prover:
        project.write({"mine.yml": {"accepted_blind_spots": accepted + rest}})
        assert prover.prove("test_name:not_null", breakages=["mine.yml"]).is_fine(strict=True)
        for words, entry in mistakes.items():
            project.write({"mine.yml": {"accepted_blind_spots": [entry]}})
            with pytest.raises(WinnowError, match=words):
                prover.prove("test_name:not_null", breakages=["mine.yml"])
