"""The report leads to the right file where there are many, and two senders. `make test-desktop` runs this."""

import pytest

from harness.browser import WIDTHS, Tab, chromium
from harness.engines import BUILT
from harness.feed import send, write_feed
from harness.loads import LANDING
from harness.project import Project

pytestmark = pytest.mark.desktop
COLUMNS = "input_id, _batch_id, _file, _row"
BOTH = f"""select {COLUMNS}, amount from {{{{ ref('sales_clean') }}}} where _batch_id = 1
union all select {COLUMNS}, cast(amount as integer) from {{{{ source('other', 'south') }}}}"""


def small(model, name):
    arguments = {"column_name": "amount", "max": 100}
    test = {"winnow.in_range": {"name": name, "arguments": arguments, "config": {"severity": "warn"}}}
    return {"name": model, "config": {"meta": {"owner": "sales"}}, "data_tests": [test]}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project.consumer(tmp_path_factory.mktemp("files"))
    write_feed(project)
    described = {
        "sources": [{"name": "other", "schema": LANDING, "tables": [{"name": "south"}]}],
        "models": [small("both_senders", "of_both"), small("every_sale", "of_each_day")],
    }
    project.write(
        {
            "models/both_senders.sql": BOTH,
            "models/every_sale.sql": "select * from {{ ref('sales_clean') }}",
            "models/more.yml": described,
            "south.csv": "Report\n\n\nid,amount\ns,500\n",
            "mended.csv": "input_id,amount\n9,1\n10,still bad\n",
        }
    )
    for day in range(1, 5):
        send(project, f"day{day}.csv", f"a{day},10{day},0", f"b{day},1,0")
    send(project, "held.csv", "c,x,0", "d,y,0")
    assert project.winnow("load", "south.csv", "--into", f"{LANDING}.south").exit_code == 0
    project.dbt("build")
    assert project.winnow("correct", "sales_classified", "mended.csv").exit_code == 1
    assert project.winnow("report", "--rows", "2").exit_code == 0
    return project


@pytest.fixture(scope="module", params=WIDTHS)
def tab(project, request):
    with chromium() as browser:
        tab = Tab(browser, WIDTHS[request.param])
        tab.open(project.folder / "report.html")
        yield tab
        assert tab.faults() == []


def places(tab, check):
    return [row.split()[:2] for row in tab.texts(f'[id^="check-{check}-"] .sample tr + tr')]


def test_two_senders_rows_with_one_id_have_their_own_lines(tab):
    tab.search("of_both")
    assert sorted(places(tab, "of_both")) == [["day1.csv", "2"], ["south.csv", "5"]]


def test_a_check_shows_its_newest_rows_and_is_found_by_every_file_that_it_fails_on(tab):
    tab.search("of_each_day")
    assert places(tab, "of_each_day") == [["day4.csv", "2"], ["day3.csv", "2"]]
    assert tab.texts(".files tr") == [f"1 day{day}.csv" for day in (4, 3, 2, 1)]

    tab.search("day2.csv")
    assert (tab.texts(".trouble b"), tab.texts(".files tr")) == (["of_each_day"], ["1 day2.csv"])
    # That file has no faulty row, and another's are no answer.
    assert tab.texts(".faulty summary") == []


def test_a_mended_batch_awaits_a_build_and_its_faults_are_in_sight(tab):
    tab.search("held.csv")
    (advice,) = tab.texts(".held .settling")
    assert advice.startswith("Corrections have mended 1 of its faulty rows. It stays held until a build.")
    assert "--withdraw" not in advice
    for cell in (".held td:nth-child(5)", ".held td:last-child"):
        assert tab.box(cell)["right"] < tab.width
    assert tab.texts(".held td:nth-child(5)") == ["x", "y"]


def test_the_headline_says_that_a_classified_model_cannot_be_read(project):
    project.engine.execute(f"drop table {BUILT}.sales_classified")
    assert "; sales_classified cannot be read" in " ".join(project.winnow("report", "--out", "r.md").output.split())
