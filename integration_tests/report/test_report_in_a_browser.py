"""The report as a reader sees it. `make test-browser` runs this."""

import json

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from harness import troubled
from harness.browser import chromium, show
from harness.project import Project
from harness.troubled import BAD, GOOD, HOSTILE, RECORDED

pytestmark = pytest.mark.desktop


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def reported(project):
    assert project.winnow("report").exit_code == 0
    return project.folder / "report.html"


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    project = troubled.write(Project.consumer(tmp_path_factory.mktemp("failing")), GOOD)
    project.dbt("build", *RECORDED)
    troubled.give(project, GOOD + BAD)
    project.dbt("build", *RECORDED)
    return reported(project)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    project = Project.example(tmp_path_factory.mktemp("example"))
    project.succeed("build")
    return reported(project)


def visible(browser, selector):
    return [element for element in browser.find_elements(By.CSS_SELECTOR, selector) if element.is_displayed()]


def texts(browser, selector):
    return [element.text for element in visible(browser, selector)]


def drawn(browser, selector):
    return WebDriverWait(browser, 20).until(lambda _: browser.find_elements(By.CSS_SELECTOR, selector))


def test_the_charts_are_drawn_and_nothing_is_fetched(browser, failing):
    browser.get_log("performance")
    show(browser, failing)
    assert sorted(label.text for label in drawn(browser, "[data-chart=flow] .node-label")) == [
        *("INVALID_ID 2", "accepted 3", "duplicate 1", "filtered 2", "inputs 6")
    ]
    assert len(drawn(browser, "#check-0 [data-chart=history] .point")) == 2
    assert len(drawn(browser, "[data-chart=routingRuns] .scatterlayer .trace")) == 2

    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    asked = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
    assert [url for url in asked if not url.startswith("data:")] == [failing.as_uri()]
    assert [entry["message"] for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


def test_the_filters_narrow_the_checks_and_the_failures(browser, failing):
    show(browser, failing)
    owner, status = (Select(browser.find_element(By.ID, name)) for name in ("owner", "status"))
    owner.select_by_value("sales")
    assert texts(browser, ".check summary b") == ["noted", "one each (in all)"]
    assert texts(browser, ".trouble b") == ["noted"]

    status.select_by_visible_text("pass")
    assert texts(browser, "#shown, #none-failing") == ["None matches the filters.", "1 of 5"]

    status.select_by_value("")
    owner.select_by_visible_text(HOSTILE)
    assert texts(browser, ".check summary b") == ["broken"]

    owner.select_by_value("")
    browser.find_element(By.ID, "search").send_keys("</SCRIPT> in_range")
    assert texts(browser, ".check summary b") == [f"{HOSTILE} (in all)"]


def test_drift_is_drawn_against_its_band_when_its_check_is_opened(browser, example):
    show(browser, example)
    browser.find_element(By.ID, "search").send_keys("mean_drift")
    (check,) = visible(browser, ".check")
    assert not check.find_elements(By.TAG_NAME, "svg")
    check.find_element(By.TAG_NAME, "summary").click()
    legend = [entry.text for entry in drawn(browser, ".check[open] .legendtext")]
    assert legend[:3] == ["allowed band", "each period", "judged"]


def test_a_phone_need_not_scroll_sideways(browser, failing):
    show(browser, failing, width=375)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 375
