"""Routing 1% more rows incrementally, and routing them all again."""

from benchmark.measuring import work_for
from benchmark.peer_routing import TYPES, VIEW, contract_models, routing_project
from benchmark.sides import Side, dbt_side


def increment_sides(folder, rows, clean, append_only):
    project = routing_project(folder, rows, models={"+materialized": "incremental"})
    project.write(contract_models(TYPES) | {"models/nothing.sql": f"{VIEW} select 1 as one"})
    project.edit("models/classified.sql", "ref('raw')", f"ref('raw'), append_only={append_only}")
    models = "--select", f"+{clean}", "rejected"
    project.succeed("run", *models)
    firsts = iter(range(rows, 2 * rows, rows // 100))

    def increment():
        first = next(firsts)
        project.engine.execute(f"insert into given.orders {work_for(f'{first}, {first + rows // 100}')['orders']}")
        cost = dbt_side(project, "run", *models)()
        assert project.last_results()["classified"]["adapter_response"]["rows_affected"] == rows // 100
        return cost

    def faults():
        return {row["input_id"]: row["reject_reason"] for row in project.engine.rows("rejected")}

    return {
        "increment": Side(increment, faults),
        "rebuild": Side(dbt_side(project, "run", "--full-refresh", *models), faults),
        "start-up": Side(dbt_side(project, "run", "--select", "nothing")),
    }
