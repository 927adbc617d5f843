"""The report as a reader sees it, at two widths. `make test-desktop` runs this."""

import re

import pytest
import senders
from selenium.webdriver.support.ui import Select

from harness import troubled
from harness.browser import WIDTHS, Tab, chromium
from harness.project import Project
from harness.troubled import BAD, GOOD, HOSTILE, RECORDED

pytestmark = pytest.mark.desktop


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(params=WIDTHS)
def tab(browser, request):
    tab = Tab(browser, WIDTHS[request.param])
    yield tab
    assert tab.run("return document.documentElement.scrollWidth") <= tab.width
    assert tab.faults() == []


def reported(project, *options, out="report.html"):
    assert project.winnow("report", "--out", out, *options).exit_code == 0
    return project.folder / out


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    """Beside it is earlier.html, from when no row was bad."""
    project = troubled.write(Project.consumer(tmp_path_factory.mktemp("failing")), GOOD)
    project.dbt("build", *RECORDED)
    reported(project, out="earlier.html")
    troubled.give(project, GOOD + BAD)
    project.dbt("build", *RECORDED)
    return reported(project)


@pytest.fixture(scope="module")
def feed(tmp_path_factory):
    project = senders.write(Project.consumer(tmp_path_factory.mktemp("feed")))
    project.winnow("prove", "--select", "sales_routed_once", "short", "--json", "proof.json")
    return reported(project, "--proof", "proof.json")


def check(name):
    return f'.check[id^="check-{name}-"]'


def choose(tab, control, value):
    choices = Select(tab.find(f"#{control}"))
    choices.select_by_index([option.get_property("value") for option in choices.options].index(value))


def listed(tab):
    return tab.texts(".check summary b")


def stands_under_the_bar(tab, selector):
    """As far up as the page can scroll it, and not covered."""
    gap = tab.box(selector)["top"] - tab.box("nav")["bottom"]
    return gap >= 0 and (gap < 40 or tab.run("return innerHeight + scrollY >= document.body.scrollHeight"))


def test_the_charts_are_drawn(tab, failing):
    tab.open(failing)
    tab.scroll_to("[data-chart=flow]")
    assert sorted(tab.drawn("[data-chart=flow] .node-label")) == [
        *["INVALID_ID 2"] * (tab.width > 600),
        *("accepted 3", "duplicate 1", "filtered 2", "inputs 6"),
    ]
    assert len(tab.drawn(f"{check('noted')} [data-chart=history] .point")) == 2
    assert len(tab.drawn("[data-chart=routingRuns] .scatterlayer .trace")) == 2


def test_no_chart_is_drawn_until_one_is_near_or_the_page_is_printed(tab, feed):
    tab = Tab(tab.browser, tab.width, height=300)
    tab.open(feed)
    tab.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0], 100))")
    assert tab.run("return typeof Plotly") == "undefined"
    tab.browser.print_page()
    assert len(tab.visible(".chart.js-plotly-plot")) == len(tab.visible(".chart")) == 4


def test_the_filters_narrow_the_checks_and_leave_routing(tab, failing):
    tab.open(failing)
    choose(tab, "owner", "sales")
    assert (listed(tab), tab.texts(".trouble b")) == (["noted", "one each (in all)"], ["noted"])

    choose(tab, "status", "pass")
    assert tab.texts("#shown, #none-failing") == ["None matches the filters.", "1 of 5"]
    assert tab.texts("#routing h3, #routing .more") == ["classified sales"]

    choose(tab, "status", "")
    choose(tab, "owner", HOSTILE)
    assert listed(tab) == ["broken"]
    assert tab.texts("#routing h3, #routing .more") == [
        *("No contract matches the filters, so all are shown.", "classified sales")
    ]

    choose(tab, "owner", "")
    for words, found in [("</SCRIPT> in_range", HOSTILE), ("id is above 9", HOSTILE), ("no_such_column", "broken")]:
        tab.find("#search").clear()
        tab.find("#search").send_keys(words)
        assert [name.removesuffix(" (in all)") for name in listed(tab)] == [found]
        assert tab.texts(".trouble b") == listed(tab)


def test_the_address_holds_the_filters_and_back_restores_them(tab, failing):
    def state():
        return [tab.find(f"#{name}").get_property("value") for name in ("search", "owner")], len(listed(tab))

    tab.open(failing)
    choose(tab, "owner", "sales")
    tab.find("#search").send_keys("not_null")
    tab.click(".trouble")
    assert re.search(r"#check-noted-\w{8}\?search=not_null&owner=sales$", tab.browser.current_url)
    for expected in [(["not_null", "sales"], 1), (["", "sales"], 2), (["", ""], 5)]:
        tab.browser.back()
        tab.until(lambda expected=expected: state() == expected)

    choose(tab, "owner", HOSTILE)
    tab.open(failing, tab.run("return location.hash"))
    assert state() == (["", HOSTILE], 1)


def test_a_link_from_an_earlier_report_opens_its_check(tab, failing):
    # The order of the checks differs, since the worst come first.
    tab.open(failing.with_name("earlier.html"))
    address = "#" + tab.find(f"{check('one-each')} .permalink").get_attribute("href").partition("#")[2]
    tab.open(failing, f"{address}?status=fail")
    assert tab.texts(".check[open].linked b") == ["one each (in all)"]
    assert stands_under_the_bar(tab, ".linked")

    tab.run("location.hash = '#check-gone'")
    assert tab.drawn("#absent")[0].startswith("The link names something that is not in this report.")


def test_the_bar_covers_nothing_that_a_link_jumps_to(tab, feed):
    tab.open(feed)
    for name in ("routing", "checks", "coverage", "proof", "failing"):
        tab.find(f'nav a[href^="#{name}"]').click()
        assert stands_under_the_bar(tab, f"#{name} h2")
    tab.click('.trouble[href^="#check-volume-"]')
    assert stands_under_the_bar(tab, check("volume"))


def test_routing_leads_to_the_file_and_its_row(tab, feed):
    tab.open(feed)
    assert tab.texts(".origins tr") == [
        "File Filtered Reasons Inputs Accepted Duplicate",
        "south.csv 12 (60.0%) INVALID_AMOUNT 12 20 8 0",
        "north.csv 1 (6.7%) INVALID_AMOUNT 1 15 14 0",
        "File Batch Filtered Reasons Status Inputs Accepted Duplicate",
        "south.csv 2 12 (60.0%) INVALID_AMOUNT 12 accepted 20 8 0",
        "north.csv 1 1 (10.0%) INVALID_AMOUNT 1 accepted 10 9 0",
        "north.csv 3 0 accepted 5 5 0",
    ]
    assert tab.texts(".faulty details:last-of-type tr + tr") == [
        "north.csv 11 10 n9-9 ten 0 (sensitive) amount does not convert to decimal(8,2)"
    ]
    names = tab.run("return arguments[0].map(cell => cell.dataset.name)", tab.visible(".rejected td")[-8:])
    assert names == ["File", "Line", "input_id", "id", "amount", "discount", "email", "Why rejected"]
    for cell in (".rejected td:nth-child(2)", ".rejected td:last-child"):
        assert tab.box(cell)["right"] < tab.width
    assert tab.texts(".row-note") == []
    assert senders.SECRET not in feed.read_text()

    tab.find("#search").send_keys("south")
    assert tab.texts(".origins .file") == ["south.csv", "south.csv"]


def test_a_table_says_how_many_rows_there_are_in_words_and_short_numbers(tab, feed):
    tab.open(feed)
    more = "For all, run winnow report --select {0} --rows {1} --out report-{0}.html or"
    rest = more + " store the failing ones with dbt test --select {0} "
    assert [text.replace(f" --profiles-dir {feed.parent}", "") for text in tab.texts(".extent")] == [
        f"Showing 8 of 12 faulty rows. {more.format('sales_classified', 12)} query sales_rejected.",
        f"Showing 8 of 14 failing rows. {rest.format('one_each', 14)}--store-failures",
        f"Showing 8 of 41 failing rows. {rest.format('short', 41)}--store-failures",
    ]
    tab.run("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert tab.texts(f"{check('short')} tr")[:2] == [
        "Problem Observed shop seen stay kind",
        "stay is above 4 ≈4.33333 gaps 2026-03-06 00:00:00 ≈4.33333 kind 12",
    ]
    assert [name for name in tab.texts("th") if name.startswith("_")] == []
    assert re.findall(r"\d{10}", tab.texts("main")[0]) == []
    tab.click(f"{check('short')} .rounded")
    assert tab.texts(f"{check('short')} .rounded")[0] == "4.333333333333333"


def test_a_drift_chart_says_what_was_judged_and_against_what(tab, feed):
    tab.open(feed)
    volume = check("volume")
    tab.scroll_to(f"{volume} .chart")
    assert tab.texts(f"{volume} figcaption") == [
        "Rows per day, for shop = spike 2026-03-10 fails: the row count is more than 3 deviations from the baseline "
        "mean. It has 20, and its band is from ≈1.88785 to ≈5.02124. The baseline has 11 days with rows.",
        "Rows per day, for shop = new 2026-03-10 fails: the row count has too short a baseline: fewer periods with "
        "rows than the min_baseline of 7. The baseline has 3 days with rows. It has no band drawn, since it is not the "
        "band that fails it.",
        "Rows per day, for shop = gaps 2026-03-10 passes. It has 3, and its band is from 0 to ≈14.8832. The baseline "
        "has 9 days with rows.",
    ]
    tab.until(lambda: tab.texts(f"{volume} .annotation-text") == ["judged: 20", "judged: 5", "judged: 3"])
    assert tab.texts(f"{volume} [data-group='1'] .xtick") == ["Mar 7", "Mar 8", "Mar 9", "Mar 10"]
    # A period has a band once seven before it have rows.
    bars = "return arguments[0].map((chart) => chart.querySelectorAll('.bars .point').length)"
    assert tab.run(bars, tab.visible(f"{volume} .chart")) == [5, 0, 3]
    cells = dict(zip(tab.texts(f"{volume} th"), tab.texts(f"{volume} tr:last-child td"), strict=True))
    named = ("Baseline mean", "Periods in that mean", "Baseline periods with data", "Lowest allowed")
    assert [cells[name] for name in named] == ["≈3.63636", "11", "9", "0"]

    titles = {"stays": "Mean of stay per day", "nulls": "NULL rate of stay per day"}
    for name, title in (titles | {"kinds": "Mix of kind against its baseline"}).items():
        assert not tab.run("return document.querySelector(arguments[0])", f"{check(name)} svg")
        tab.click(f"{check(name)} summary")
        assert tab.drawn(f"{check(name)} .legendtext")[-1] == "judged"
        assert tab.texts(f"{check(name)} figcaption h4") == [title]
    assert tab.texts(f"{check('kinds')} figcaption")[0].endswith("the 12 of 14 categories that moved most.")


def test_a_proof_names_the_breakages_that_fired(tab, feed):
    fired = "an input in neither table; an input in both tables; an input id used twice"
    tab.open(feed)
    failing, *untried, proven = tab.texts(".verdicts .item")
    assert [one.endswith("The proof did not try it.") for one in untried] == [True] * 8
    assert failing.startswith("failing short on visits")
    assert proven == f"proven sales_routed_once on sales_raw {fired}"
    tab.click('.verdicts a[href^="#check-sales_routed_once"]')
    assert tab.texts(".linked .proof") == [f"Proof: proven It failed on: {fired}."]


def test_blind_spots_are_listed_apart_from_the_accepted_ones(tab, feed):
    tab.open(feed)
    tab.run("document.querySelectorAll('.spots').forEach((one) => (one.open = true))")
    assert tab.texts(".spots summary") == ["Blind spots, which no check caught: 6", "Accepted blind spots: 1"]
    *open_ones, accepted = tab.texts(".spots .item")
    assert "visits a NULL seen winnow.complete: {arguments: {columns: [seen]}}" in open_ones
    assert accepted == "visits an unknown category shop Shops <open> often."


def test_a_long_list_shows_its_first_items_until_asked_for_all(tab, feed, tmp_path):
    page = tmp_path / "report.html"
    page.write_text(feed.read_text().replace('data-most="100"', 'data-most="2"'))
    # An open check is always shown, so none is open.
    tab.open(page, "#?open=")
    assert (listed(tab), tab.texts("#checks .more")) == (["one_each", "short"], ["Showing 2 of 10 checks. Show all"])
    tab.click('.trouble[href^="#check-volume-"]')
    assert listed(tab) == ["one_each", "short", "volume"]
    tab.click("#checks .more button")
    assert (len(listed(tab)), tab.texts("#checks .more")) == (10, [])
