"""A pipeline that is built twice over the same sources: incrementally, and as tables."""

from collections import Counter

MODELS = ("classified", "rejected", "clean")
FIELDS = ("id", "version", "customer", "amount")
SOURCES = {
    "landed": ({"input_id": "bigint", "_batch_id": "bigint"} | dict.fromkeys([*FIELDS, "_file"], "text"), []),
    "corrections": ({"input_id": "bigint", "field": "text", "corrected_text": "text"}, []),
    "decisions": ({"batch_id": "bigint", "decision": "text", "decided_at": "timestamp"}, []),
    "customers": ({"customer": "bigint"}, [[1], [2]]),
    "limits": ({"most": "bigint"}, [[100]]),
    "deaths": ({"model": "text"}, []),
}
CONTRACT = {
    "fields": [
        {"name": "id", "type": "bigint"},
        {"name": "version", "type": "bigint"},
        {"name": "customer", "type": "bigint", "max": 8, "references": {"lookup": "customers"}},
        {"name": "amount", "type": "decimal(8,2)", "required": True, "min": 0},
    ],
    "rules": [
        {"reason": "TOO_MUCH", "holds": "amount <= (select max(most) from given.limits)", "when": "amount is not null"},
        {"reason": "MUCH", "holds": "2 * amount <= (select max(most) from given.limits)", "severity": "warn"},
    ],
    "dedupe": {"key": ["id"], "keep": "highest", "order_by": "version"},
}
# It runs after the model's rows were deleted and added, and before they are committed.
DEATH = "select cast(concat('the run died in ', model) as integer) from given.deaths where model = '{{ this.name }}'"
INCREMENTAL = f'{{{{ config(materialized="incremental", post_hook="{DEATH}") }}}}'


class Twins:
    """Its incremental models are <name>_classified and so on, and its tables full_<name>_classified."""

    def __init__(self, project, name="orders", contract=CONTRACT, raw="view", arguments="", is_compact=False):
        self.project, self.name = project, name
        # Only the incremental one is ever compact, so that the two forms are compared too.
        self.models = [*MODELS[is_compact:], *(["batches"] if "batches" in contract else [])]
        arguments += ", decisions=source('given', 'decisions')" if "batches" in contract else ""
        for prefix, config in ((name, INCREMENTAL), (f"full_{name}", "")):
            staging = f"{{{{ config(materialized='{raw if config else 'view'}') }}}}"
            classified = f"ref('{prefix}_classified')"
            calls = {
                "raw": "stage(source('given', 'landed'))",
                "classified": f"classify(ref('{prefix}_raw'), lookups={{'customers': source('given', 'customers')}},"
                f" corrections=source('given', 'corrections'){arguments}, compact={is_compact and bool(config)})",
                "rejected": f"rejected({classified})",
                "clean": f"accepted({classified}, rejected=ref('{prefix}_rejected'))",
            }
            calls |= {"batches": f"batches({classified})"} if "batches" in contract else {}
            for model, call in calls.items():
                sql = f"{staging if model == 'raw' else config} {{{{ winnow.{call} }}}}"
                project.write({f"models/{prefix}_{model}.sql": sql})
        self.agree_on(contract)

    def agree_on(self, contract, tests=()):
        config = {"meta": {"owner": "sales", "data_contract": contract}}
        models = [
            {"name": f"{self.name}_classified", "config": config, "data_tests": list(tests)},
            {"name": f"full_{self.name}_classified", "config": config},
        ]
        self.project.write({f"models/{self.name}.yml": {"models": models}})

    def rows(self, model):
        return self.project.engine.rows(f"{self.name}_{model}")

    def assert_equal(self):
        for model in self.models:
            sides = self.rows(model), self.project.engine.rows(f"full_{self.name}_{model}")
            incremental, full = (Counter(tuple(row.items()) for row in rows) for rows in sides)
            assert (incremental - full, full - incremental) == ({}, {}), f"{self.name}_{model}"


def insert(project, table, *rows):
    """The last columns may be left out."""
    values = [", ".join("null" if cell is None else f"'{cell}'" for cell in row) for row in rows]
    names = ", ".join(list(SOURCES[table][0])[: len(rows[0])])
    project.engine.execute(f"insert into given.{table} ({names}) values ({'), ('.join(values)})")
