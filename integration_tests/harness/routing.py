"""Holds a built routing case against what it expects."""

from decimal import Decimal

from harness.engines import ENGINE


def as_text(row):
    return {name: None if value is None else str(value) for name, value in row.items()}


def as_scaled(found, wanted):
    """BigQuery's decimals have no scale, so one that equals the wanted number stands for its spelling."""
    return {
        name: wanted[name]
        if ENGINE == "bigquery" and isinstance(value, Decimal) and wanted[name] and value == Decimal(str(wanted[name]))
        else value
        for name, value in found.items()
    }


def original_text(case, cells):
    """Of the fields that name their one column. A case must spell out that of any other."""
    by_column = {column.lower(): cell for column, cell in zip(case.given["columns"], cells, strict=True)}
    sources = {
        field["name"]: str(field.get("from", field["name"])).lower() for field in case.given["contract"]["fields"]
    }
    return {name: by_column[source] for name, source in sources.items() if source in by_column}


def expected_row(case, cells, verdict):
    """The destination of one input, and the columns that the case pins down there."""
    columns = {"reasons": verdict} if isinstance(verdict, str) else dict(verdict)
    reasons = columns.pop("reasons", None)
    if reasons is None:
        return "clean", columns
    verdicts = {"reject_reason": reasons.split(",")[0], "all_reasons": reasons}
    return "rejected", original_text(case, cells) | verdicts | columns


def assert_routed(project, run, case):
    for model in case.models():
        if case.model_config(model).get("materialized") != "ephemeral":
            assert run.verdict(case.node(model)) == "success", run.results[case.node(model)]["message"]

    routed = [(side, row) for side in ("clean", "rejected") for row in project.engine.rows(case.node(side))]
    routed.sort(key=lambda place: place[1]["input_id"])
    assert [row["input_id"] for _, row in routed] == list(range(1, len(case.rows()) + 1))

    wrong = []
    for (cells, verdict), (side, row) in zip(case.rows(), routed, strict=True):
        wanted_side, wanted = expected_row(case, cells, verdict)
        found = {name: row.get(name, "(no such column)") for name in wanted}
        if (side, as_text(as_scaled(found, wanted))) != (wanted_side, as_text(wanted)):
            wrong.append(f"{cells!r}: expected {wanted_side} {wanted}, found {side} {found}")
    assert not wrong, "\n".join(wrong[:20])

    if "batches" in case.given:
        batches = {row["batch_id"]: row for row in project.engine.rows(case.node("batches"))}
        wanted = {key: {"status": one} if isinstance(one, str) else one for key, one in case.given["batches"].items()}
        assert {key: {name: row[name] for name in wanted.get(key, ())} for key, row in batches.items()} == wanted
