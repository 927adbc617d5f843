"""The same routing by a contract, and as a plain CASE and TRY_CAST view with two writes."""

from benchmark.measuring import work_for
from benchmark.sides import Side, by_node_times, dbt_side
from harness.project import Project

TYPES = {"order_id": "bigint", "customer_id": "bigint", "order_amount": "decimal(12,2)", "status": "text"}
TYPES |= {"event_version": "bigint", "event_id": "text", "event_time": "timestamp", "paid_amount": "decimal(12,2)"}
TYPES |= {"refund_amount": "decimal(12,2)", "region": "text", "data_source": "text"}
# Each field's further conditions, in a contract and as SQL that is true when they are broken.
CONDITIONS = {
    "order_amount": ({"min": 0}, "< 0"),
    "status": ({"values": ["CREATED", "PAID"]}, "not in ('CREATED', 'PAID')"),
    "region": ({"values": ["EAST", "WEST"]}, "not in ('EAST', 'WEST')"),
}
FIVE_FIELDS = ["order_id", "customer_id", "order_amount", "status", "event_time"]
VIEW = "{{ config(materialized='view') }}"


def contract_models(types):
    fields = [
        {"name": name, "type": type_name, "required": True, **CONDITIONS.get(name, ({},))[0]}
        for name, type_name in types.items()
    ]
    classified = {"name": "classified", "config": {"meta": {"data_contract": {"fields": fields}}}}
    return {
        "models/raw.sql": VIEW + "{{ winnow.stage(source('given', 'orders')) }}",
        "models/classified.sql": "{{ winnow.classify(ref('raw')) }}",
        "models/rejected.sql": "{{ winnow.rejected(ref('classified')) }}",
        "models/clean_view.sql": VIEW + "{{ winnow.accepted(ref('classified')) }}",
        "models/clean_table.sql": "{{ winnow.accepted(ref('classified')) }}",
        "models/classified.yml": {"models": [classified]},
    }


def plain_models(types):
    values = {name: f"try_cast({name} as {type_name})" for name, type_name in types.items()}
    reasons = " ".join(
        f"when {value} is null{f' or {value} {CONDITIONS[name][1]}' if name in CONDITIONS else ''}"
        f" then 'INVALID_{name.upper()}'"
        for name, value in values.items()
    )
    typed = ", ".join(f"{value} as {name}" for name, value in values.items())
    judged = "from {{ ref('plain_judged') }} where reject_reason is"
    return {
        "models/plain_judged.sql": f"{VIEW} select *, case {reasons} end as reject_reason"
        " from {{ source('given', 'orders') }}",
        "models/plain_clean.sql": f"select input_id, {typed} {judged} null",
        "models/plain_rejected.sql": f"select * {judged} not null",
    }


def routing_project(folder, rows, fields=tuple(TYPES), **settings):
    project = Project.consumer(folder, **settings)
    limited = project.engine.profile() | {"settings": {"memory_limit": "2GB"}}
    project.write({"profiles.yml": {"consumer": {"target": "test", "outputs": {"test": limited}}}})
    project.give({"orders": f"select input_id, {', '.join(fields)} from ({work_for(rows)['orders']})"})
    return project


def routing_sides(folder, rows, fields=tuple(TYPES), timing=lambda project, run: run):
    project = routing_project(folder, rows, fields)
    types = {name: TYPES[name] for name in fields}
    project.write(contract_models(types) | plain_models(types))

    def side(clean, rejected):
        def faults():
            found = {row["input_id"]: row["reject_reason"] for row in project.engine.rows(rejected)}
            assert len(found) == rows // 50
            return found

        return Side(timing(project, dbt_side(project, "run", "--select", f"+{clean}", rejected)), faults)

    return {
        "clean view": side("clean_view", "rejected"),
        "clean table": side("clean_table", "rejected"),
        "plain SQL": side("plain_clean", "plain_rejected"),
    }


def small_routing_sides(folder, rows):
    sides = routing_sides(folder, rows, FIVE_FIELDS, by_node_times)
    return {name: sides[name] for name in ("clean view", "plain SQL")}
