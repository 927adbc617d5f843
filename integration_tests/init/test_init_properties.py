"""Over seeded, generated files, `init` says how many rows the build will reject."""

import os
import random
from collections import Counter
from datetime import datetime, timedelta

from harness.drafts import csv_text, drafted_contract, predicted

SEEDS = int(os.environ.get("WINNOW_TEST_SEEDS", "4"))
JUNK = ["", " ", "N/A", "-", "ten", "1,2,3", "31/02/2026", "1e400", "9" * 40, "0.0000000000001", "2026-13-01", "$", "٣"]
TIMES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y %I:%M %p", "%d.%m.%y", "%b %d, %Y", "%Y-%m-%dT%H:%M:%S.%fZ", "%Y%m%d"]


def number_maker(rng):
    places, marks = rng.choice([0, 0, 1, 2, 3]), str.maketrans(",.", rng.choice([",.", ".,", " ,", "'."]))
    grouping, dress = rng.choice(["", ","]), rng.choice(["{}", "{}", "${}", "{} EUR", "{}%", "{} kg"])
    negative = rng.choice(["-{}", "({})", "{}-"])

    def make():
        text = dress.format(f"{rng.uniform(0, 10 ** rng.randint(1, 7)):{grouping}.{places}f}".translate(marks))
        return negative.format(text) if rng.random() < 0.1 else text

    return make


def time_maker(rng):
    formats = rng.sample(TIMES, rng.choice([1, 1, 2]))
    return lambda: (datetime(2025, 1, 1) + timedelta(days=rng.uniform(0, 400))).strftime(rng.choice(formats))


def generated_files(rng):
    makers = {f"amount {place}": number_maker(rng) for place in range(3)}
    makers |= {f"date {place}": time_maker(rng) for place in range(2)}
    makers |= {"level": number_maker(rng), "open": lambda: rng.choice(["Y", "n", "yes"])}
    dirt = {name: rng.choice([0, 0.01, 0.05, 0.12]) for name in makers}

    def cell(name):
        return rng.choice(JUNK) if rng.random() < dirt[name] else rng.choice(["", "", " "]) + makers[name]()

    # More different values than `init` looks at by itself.
    sizes = [rng.randint(5, 50), rng.randint(1200, 1500)]
    return [
        csv_text({name: [cell(name) for _ in range(rows)] for name in makers}) + "1,2,3,4,5,6,7,8,9\n" for rows in sizes
    ]


def test_the_build_rejects_the_rows_that_were_predicted(consumer):
    predictions = {}
    for seed in range(SEEDS):
        files = {f"{seed}_{place}.csv": text for place, text in enumerate(generated_files(random.Random(seed)))}
        consumer.write(files)
        predictions[f"feed{seed}"] = predicted(consumer.winnow("init", *files, "--name", f"feed{seed}").output)
    assert {result["status"] for result in consumer.succeed("build").results.values()} == {"success", "pass"}

    for name, prediction in predictions.items():
        assert Counter(row["reject_reason"] for row in consumer.engine.rows(f"{name}_rejected")) == prediction
        assert len(prediction) > 2
        assert sum("type" in field for field in drafted_contract(consumer, name)["fields"]) >= 4


def test_three_hundred_columns(consumer):
    kinds = [["1", "22"], ["2026-01-02"], ["word"], ["$1.50", "N/A"]]
    consumer.write({"wide.csv": csv_text({f"c{place}": kinds[place % 4] for place in range(300)})})
    assert predicted(consumer.winnow("init", "wide.csv").output) == {}
    consumer.succeed("build")
    assert [str(row["c299"]) for row in consumer.engine.rows("wide_clean")] in (["1.50", "None"], ["None", "1.50"])
