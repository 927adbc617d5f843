"""From an alarm to its line, in the report of a feed with a history. `make test-desktop` runs this."""

import re
import shlex
from urllib.parse import parse_qs

import pytest
import week
from selenium.webdriver import Keys

from harness.browser import WIDTHS, Tab, chromium
from harness.project import Project

pytestmark = pytest.mark.desktop
NOT_A_NUMBER = "(sensitive) amount does not convert to decimal(8,2)"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return week.write(Project.consumer(tmp_path_factory.mktemp("week")))


@pytest.fixture(scope="module")
def page(project):
    assert project.winnow("report", "--proof", "proof.json").exit_code == 0
    return project.folder / "report.html"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module", params=WIDTHS)
def opened_once(browser, page, request):
    tab = Tab(browser, WIDTHS[request.param])
    tab.open(page)
    return tab


@pytest.fixture
def tab(opened_once):
    """Loading the page takes longer than most tests, so each goes back to its first state by the address."""
    tab = opened_once
    tab.run("document.querySelector('.reason details').open = false; location.hash = '#?'")
    tab.until(lambda: tab.texts("#shown") == ["8 of 8"] and len(tab.visible(".check[open]")) == 3)
    yield tab
    assert tab.run("return document.documentElement.scrollWidth") <= tab.width
    assert tab.faults() == []


def check(name):
    return f'.check[id^="check-{name}-"]'


def test_a_held_batch_has_its_faulty_rows_and_a_decided_one_is_not_offered_again(tab, project):
    texts = tab.texts(".held b, .held .settling, .held tr + tr")
    assert [text.replace(f" --profiles-dir {project.folder}", "") for text in texts] == [
        "Batch 6, south.csv",
        "The decision to withdraw it is recorded. It stays held until a build follows that. "
        "To follow the decision: dbt build",
        f"south.csv 2 88 sou1 n/a 0 {NOT_A_NUMBER}",
        "Batch 5, north.csv",
        "To let it through: winnow batches sales_classified --release 5 "
        "To set it aside: winnow batches sales_classified --withdraw 5",
        f"north.csv 3 85 nor2 12 EUR 0 {NOT_A_NUMBER}",
        "north.csv 4 86 nor3 -3 0 (sensitive) amount is below 0; "
        "does not hold: discount <= amount (when discount + amount is not null)",
    ]
    assert tab.box(".held td:nth-child(2)")["right"] < tab.width


def test_todays_row_is_shown_with_its_line_beside_ten_old_ones(tab):
    assert tab.texts(".faulty summary") == [
        *("today.csv, batch 7: 1 (10.0%)", "north.csv, batch 5: 2 (50.0%)"),
        *("south.csv, batch 6: 1 (50.0%)", "monday.csv, batch 1: 10 (25.0%)"),
    ]
    # It is the fifth row, after three blank lines.
    today = f"today.csv 9 94 tod8 new 0 {NOT_A_NUMBER}"
    assert tab.texts(".faulty tr + tr")[0] == today
    names = ["File", "Line", "input_id", "id", "amount", "discount", "email"]
    if tab.width == WIDTHS["phone"]:
        before = "return arguments[0].map(cell => getComputedStyle(cell, '::before').content)"
        assert tab.run(before, tab.visible(".faulty td")[:7]) == [f'"{name} "' for name in names]
    else:
        assert tab.texts(".faulty th")[:8] == [*names, "Why rejected"]
    tab.click(".reason summary")
    assert tab.texts(".reason .sample tr + tr")[0] == today
    assert week.SECRET not in tab.browser.page_source


def test_a_search_for_a_file_narrows_the_samples(tab):
    tab.click(".reason summary")
    tab.search("monday")
    assert tab.texts(".faulty summary") == ["monday.csv, batch 1: 10 (25.0%)"]
    assert tab.texts(".sample td:first-child") == ["monday.csv"] * (8 + 4)
    assert tab.texts(".reason .more") == ["The search leaves 4 of these 8 rows."]

    # The contract's name is no file's.
    tab.search("sales_classified")
    assert (len(tab.texts(".reason .sample td:first-child")), tab.texts(".reason .more")) == (8, [])


def test_replaced_and_withdrawn_rows_are_counted_apart(tab):
    assert tab.texts("#routing .card > p") == [
        "Of 99 inputs, 59 were accepted and 17 rejected: 14 filtered, 0 duplicate and 3 set aside. "
        "Of the rest, 20 were replaced and 3 were withdrawn."
    ]
    assert tab.texts(".origins + .origins th")[-6:] == [
        *("Inputs", "Accepted", "Duplicate", "Set aside", "Replaced", "Withdrawn")
    ]
    counts = [int(cell.split()[0]) for cell in tab.texts(".origins + .origins td.count")]
    assert [sum(counts[column::7]) for column in range(7)] == [14, 99, 59, 0, 3, 20, 3]
    assert [name.split()[:2] for name in tab.texts(".reason h4")] == [["INVALID_AMOUNT", "14"], ["BATCH_HELD", "3"]]

    tab.scroll_to("[data-chart=flow]")
    assert {"inputs 99", "filtered 14", "replaced 20", "withdrawn 3"} <= {*tab.drawn("[data-chart=flow] .node-label")}
    traces = "return document.querySelector('[data-chart=routingRuns]').data?.map(({name, y}) => [name, y])"
    assert dict(tab.until(lambda: tab.run(traces))) == {"INVALID_AMOUNT": [12, 13, 14], "BATCH_HELD": [0, 0, 3]}


def test_since_leaves_out_the_days_of_warnings_and_an_unknown_column_is_named(tab):
    since = dict(zip(tab.texts(".trouble b"), tab.texts(".since"), strict=True))
    assert (since["modest"], since["discounted"]) == ("since 2026-03-03 06:00", "since 2026-03-04 06:00")
    (note,) = tab.texts(f"{check('discounted')} .note")
    assert '"discount"' in note
    assert "left out" not in note


def test_a_search_for_a_status_does_not_match_the_words_that_every_check_has(tab):
    for word, found in [("error", ["discounted"]), ("fail", ["modest", "sales_no_held_batches"])]:
        tab.search(word)
        assert tab.texts(".check summary b") == found


def test_an_old_proof_has_its_date_and_says_what_no_longer_holds(tab):
    assert tab.texts("#proof .age") == ["The proof was made on 2026-03-03 07:00 UTC."]
    verdicts = tab.texts(".verdicts .item")
    assert verdicts[0] == "outdated discounted on people It was proven, but it now gives an error."
    assert verdicts[1] == "changed positive on people It was proven before it changed."
    assert "not tried modest on people The proof did not try it." in verdicts
    assert tab.texts(f"{check('discounted')} .proof") == ["Proof: outdated It was proven, but it now gives an error."]
    assert tab.texts("#proof .tally") == ["1 outdated 1 changed 5 not tried 1 proven"]


def opened(tab):
    return tab.texts(".check[open] summary b"), tab.texts(".linked b")


def test_the_address_follows_the_open_checks(tab, page):
    first = ["modest", "sales_no_held_batches", "discounted"]
    steps = [
        (lambda: tab.click(f"{check('one_each')} summary"), ([*first, "one_each"], ["one_each"])),
        (lambda: tab.find(f"{check('one_each')} summary").send_keys(Keys.ENTER), (first, [])),
        (lambda: tab.click('.trouble[href^="#check-modest-"]'), (["modest"], ["modest"])),
        (lambda: tab.run("document.querySelector('.check[open]').open = false"), ([], [])),
    ]
    addresses = [tab.run("return location.hash")]
    for act, expected in steps:
        act()
        tab.until(lambda: tab.run("return location.hash") != addresses[-1])
        addresses.append(tab.run("return location.hash"))
        assert opened(tab) == expected
    for _, expected in reversed(steps[:-1]):
        tab.browser.back()
        tab.until(lambda expected=expected: opened(tab) == expected)

    # Another reader is sent the address.
    tab.open(page, addresses[1])
    assert opened(tab) == steps[0][1]
    assert 0 <= tab.box(".linked")["top"] < 900


def test_a_checks_link_keeps_the_filters(tab):
    tab.search("people")
    address = tab.find(f"{check('discounted')} .permalink").get_dom_attribute("href")
    assert parse_qs(address.partition("?")[2]) == {"search": ["people"]}
    tab.search("nothing")
    tab.run("location.hash = arguments[0]", address)
    tab.until(lambda: (opened(tab), tab.texts("#shown")) == ((["discounted"], ["discounted"]), ["4 of 8"]))


def test_the_command_for_more_rows_leaves_the_report_whole(tab, project, page):
    tab.search("monday")
    (command,) = tab.texts(".faulty .extent code")
    assert command.startswith("winnow report --select sales_classified --rows 10 --out report-sales_classified.html ")
    whole, part = page.read_bytes(), page.with_name("report-sales_classified.html")
    assert part.exists() or project.winnow(*shlex.split(command)[1:]).exit_code == 0
    assert page.read_bytes() == whole
    faulty = part.read_text().partition("monday.csv, batch 1")[2].partition("</table>")[0]
    assert re.findall(r"<td>monday.csv<td>(\d+)", faulty) == [str(line) for line in range(2, 12)]
