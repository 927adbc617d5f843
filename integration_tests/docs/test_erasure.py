"""The recipe of docs/erasure.md, as printed, leaves a person nowhere in a dump or in the project's files."""

import hashlib
import re

import pytest

from harness.engines.base import BUILT
from harness.pages import blocks, follow, four_models, printed_files, run_line
from harness.project import Project
from notify.servers import servers

pytestmark = [pytest.mark.long, pytest.mark.only_on("postgres")]

HER = re.compile(r"ann@ex(am|ma)ple\.org|Ann Archer", re.IGNORECASE)
NOT_HER = "ann@example-org"
SPELLINGS = ["ANN@example.org", "ann@example.org.", "'ann@example.org'", "[ann@example.org]", "ann@example.org/077"]
HEADER = "Order ID,E-mail,Name,Total\n"
MONDAY = f"{HEADER}1,bo@example.org,Bo,5\n2, Ann@Example.org ,Ann Archer,6\n3,joann@example.com,Jo,x\n"
# Her address is missing until it is corrected, and then written in other ways.
GROWING = f"{HEADER}14,,Ann Archer,4\n15,A <ann@example.org>,A,4\n16,mailto:ann@example.org,A,4\n17,,Hal,3\n"
FILES = {
    "incoming/1.csv": f"{MONDAY}4,ann@example.org,Ann Archer,ten\n5,ann@example.org,Ann Archer,1,50\n",
    "incoming/2.csv": f"{HEADER}6,ann@exmaple.org,Ann Archer,7\n7,cy@example.org,Cy,8\nEND,2,Ann Archer,\n",
    "incoming/Ann Archer.csv": f"{HEADER}8,ann@example.org,Ann Archer,x\n9,di@example.org,Di,x\n",
    "incoming/ann@example.org.csv": f"{HEADER}12,fay@example.org,Fay,1\n",
    "incoming/ANN@example.org.csv": f"{HEADER}13,gus@example.org,Gus,2\n",
    "incoming/4.csv": GROWING,
    "mended.csv": "input_id,e_mail,total\n3,joann@example.com,3\n6,ann@example.org,7\n12,ann@example.org,4\n",
}
PROPERTIES = """
sources:
  - name: landing
    tables:
      - {name: orders, config: {meta: {winnow_load: {footer: END, footer_optional: true}}}}
      - {name: orders_decisions}
      - {name: orders_corrections}
models:
  - name: orders_classified
    config:
      meta:
        owner: shop
        data_contract:
          batches: {max_rejected: 0.9, unusual: hold, replaces: same_file}
          fields: [{name: order_id, type: bigint}, {name: e_mail}, {name: name}, {name: total, type: bigint}]
  - name: orders_clean
    config: {meta: {owner: shop}}
    data_tests:
      - winnow.row_count:
          name: each_buys_often
          arguments: {min: 9, by: [name]}
          config: {severity: warn, store_failures: true}
"""
CLASSIFIED = """{{ winnow.classify(ref('orders_raw'), decisions=source('landing', 'orders_decisions'),
    corrections=source('landing', 'orders_corrections')) }}"""


def tables_with(project, pattern):
    return {name for (_, name), rows in project.engine.contents().items() if re.search(pattern, " ".join(rows))}


def files_with_her(project):
    files = [file for folder in ("target", "logs") for file in (project.folder / folder).rglob("*") if file.is_file()]
    return [file for file in files if HER.search(file.read_text(errors="replace"))]


def test_she_is_nowhere_after_one_more_day(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    project = Project.consumer(tmp_path, models={"+materialized": "incremental"}, vars={"winnow_history": True})
    engine = project.engine
    login = {"PGHOST": engine.socket_folder, "PGPORT": "5432", "PGUSER": "winnow", "PGDATABASE": engine.database}
    project.write(four_models("orders") | FILES)
    project.write({"models/orders.yml": PROPERTIES, "models/orders_classified.sql": CLASSIFIED})
    project.edit("profiles.yml", f"schema: {BUILT}", "schema: shop")
    assert project.winnow("load", *list(FILES)[:-1], "--into=landing.orders").exit_code == 1
    project.succeed("build")
    assert project.winnow("correct", "orders_classified", "mended.csv", "--note=Ann Archer rang").exit_code == 0
    with servers() as post:
        assert project.winnow("notify", "--to", post.hook("shop")).exit_code == 0
    assert project.winnow("batches", "orders_classified", "--withdraw=3", "--note=Ask Ann Archer").exit_code == 0
    project.succeed("build")

    stores = {f"orders_{role}" for role in ("raw", "classified", "rejected", "clean", "corrections", "decisions")}
    records = {"orders", "winnow_loads", "winnow_history", "winnow_notified"}
    assert tables_with(project, HER) >= stores | records | {"each_buys_often"}
    digest = hashlib.md5(b"ann@example.org").hexdigest()
    assert tables_with(project, digest) == {"orders_classified__winnow_measures"}
    assert files_with_her(project)

    # A later file takes back Kit's order, and has only hers.
    for rows in ("20,kit@example.org,Kit,1\n21,ann@example.org,A,1\n", "21,ann@example.org,A,2\n"):
        project.write({"incoming/5.csv": HEADER + rows})
        run_line(project, "winnow load incoming/5.csv --into landing.orders")
    run_line(project, "dbt build")
    run_line(project, f"winnow batches orders_classified --reset 1 --note {NOT_HER}")

    setting_up, _, daily_job, *for_each_person = blocks("erasure.md")
    project.write(printed_files("erasure.md"))
    for file in filter(HER.search, FILES):
        (project.folder / file).unlink()
    follow(project, [setting_up, *for_each_person], **login)
    # The emptied file is held as any empty one is, and replaces Kit's once it is released.
    assert "it would replace 1 rows with 0" in project.winnow("batches", "orders_classified").output
    run_line(project, "winnow batches orders_classified --release 8")
    # The same files are offered again, with a new one that has her too.
    hers = "".join(f"10,{address},Ann Archer,6\n" for address in SPELLINGS)
    project.write({"incoming/3.csv": f"{HEADER}{hers}11,ed@example.org,Ed,7\n"})
    project.write({"incoming/4.csv": f"{GROWING}18,ida@example.org,Ida,5\n"})
    follow(project, [daily_job], **login)

    assert HER.findall(project.finish("pg_dump", **login)) == []
    assert tables_with(project, digest) == {"erased"}
    assert files_with_her(project) == []
    clean = sorted((row["order_id"], row["e_mail"], row["total"]) for row in engine.rows("orders_clean", "shop"))
    assert clean == [
        (1, "bo@example.org", 5),
        (3, "joann@example.com", 3),
        (7, "cy@example.org", 8),
        (11, "ed@example.org", 7),
        (12, "fay@example.org", 1),
        (13, "gus@example.org", 2),
        (17, None, 3),
        (18, "ida@example.org", 5),
    ]
    assert sorted(row["order_id"] for row in engine.rows("orders_rejected", "shop")) == ["17", "20", "9"]
    assert tables_with(project, NOT_HER) == {"orders_decisions"}

    project.write({"incoming/6.csv": "Order ID,Customer mail,Name,Total\n30,ann@example.org,Ann Archer,1\n"})
    loading, erasing, _ = daily_job[1].splitlines()
    follow(project, [("sh", f"{loading}\n{erasing}")], **login)
    build = project.dbt("build")
    assert (build.verdict("nobody_erased"), build.verdict("orders_raw")) == ("fail 1", "skipped")
