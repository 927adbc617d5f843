"""Whatever happens between and during runs, a completed one leaves what a full rebuild would."""

import os
import random
from copy import deepcopy

import pytest

from harness.increments import CONTRACT, FIELDS, MODELS, SOURCES, Twins, insert

STEPS = int(os.environ.get("WINNOW_TEST_STEPS", "9"))
CELLS = {
    "id": [*map(str, range(12)), "07", "x", None],
    "version": ["1", "2", "3", None],
    "customer": ["1", "1", "2", "2", "3", "4", "9", None],
    "amount": ["1", "2.50", "30", "60", "90", "120", "-1", "ten"],
}


class History:
    """Random changes to the sources."""

    def __init__(self, project, rng):
        self.project, self.rng, self.batch = project, rng, 0
        # In no order, below zero too, and both in runs and far apart.
        self.unused = [*range(-70, 600), *(rng.randrange(-(2**63), 2**62) for _ in range(100))]
        rng.shuffle(self.unused)
        self.used = []

    def cells(self):
        return [self.rng.choice(CELLS[field]) for field in FIELDS]

    def arrival(self, most=10):
        self.batch += 1
        ids = [self.unused.pop() for _ in range(self.rng.randint(most // 2, most))]
        self.used += ids
        insert(self.project, "landed", *([input_id, self.batch, *self.cells()] for input_id in ids))

    def later_arrival(self):
        self.batch += 1
        self.used.append(2**62 + self.batch)
        insert(self.project, "landed", [self.used[-1], self.batch, *self.cells()])

    def corrections(self):
        # Some are for inputs that are yet to come.
        for input_id in self.rng.sample(self.used + self.unused[-10:], 4):
            field = self.rng.choice([*FIELDS, *FIELDS, "colour"])
            insert(self.project, "corrections", [input_id, field, self.rng.choice(CELLS.get(field, ["red"]))])

    def withdrawn_corrections(self):
        self.project.engine.execute(f"delete from given.corrections where input_id % 2 = {self.rng.randrange(2)}")

    def other_customers(self):
        self.project.engine.execute("delete from given.customers")
        insert(self.project, "customers", *([customer] for customer in self.rng.sample([1, 2, 3, 4, 9, None], 4)))

    def other_limit(self):
        self.project.engine.execute(f"update given.limits set most = {self.rng.choice([70, 100, 130])}")

    def withdrawn_batch(self):
        self.project.engine.execute(f"delete from given.landed where _batch_id = {self.rng.randint(2, self.batch + 2)}")

    def reused_id(self):
        self.batch += 1
        input_id = self.rng.choice(self.used)
        self.project.engine.execute(f"delete from given.landed where input_id = {input_id}")
        insert(self.project, "landed", [input_id, self.batch, *self.cells()])

    def step(self):
        changes = [self.arrival, self.later_arrival, self.corrections, self.withdrawn_corrections, self.other_customers]
        changes += [self.other_limit, self.withdrawn_batch, self.reused_id]
        for change in self.rng.sample(changes, self.rng.randint(1, 3)):
            change()


def contract_with(dedupe, least=0):
    contract = deepcopy(CONTRACT) | {"dedupe": dedupe}
    contract["fields"][-1]["min"] = least
    return contract


@pytest.mark.parametrize(
    ("seed", "dedupe"),
    [(0, CONTRACT["dedupe"]), (1, {"key": ["id", "customer"], "keep": "first"}), (2, None)],
    ids=["highest", "first", "no dedupe"],
)
def test_a_completed_run_equals_a_full_rebuild(consumer, seed, dedupe):
    rng = random.Random(seed)
    consumer.give(SOURCES)
    twins, history = Twins(consumer, contract=contract_with(dedupe)), History(consumer, rng)
    history.arrival(60)
    consumer.succeed("run")
    reasons = set()
    for step in range(STEPS):
        history.step()
        if step % 7 == 5:
            twins.agree_on(contract_with(dedupe, least=step % 2 * 2))
        if step % 3 == 1:
            dying = f"orders_{rng.choice(MODELS)}"
            insert(consumer, "deaths", [dying])
            assert "the run died" in consumer.dbt("run", "--select", "+orders_clean").results[dying]["message"]
            consumer.engine.execute("delete from given.deaths")
        else:
            consumer.succeed("run")
            twins.assert_equal()
            reasons |= {row["reject_reason"] for row in twins.rows("classified")}
    assert reasons >= {None, "INVALID_CUSTOMER", "TOO_MUCH", "DUPLICATE" if dedupe else None}
