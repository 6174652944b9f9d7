"""Progress, the file of a reader's work, and the table that a teacher makes of such files."""

import csv
import json

import pytest
from playwright.sync_api import expect

from tests.browser.authoring.reading import Exercise
from tests.browser.driver import reader
from tests.browser.host import Host
from tests.sites import build_site, tokenlore, write_site


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def typed(page):
    return page.get_by_label("Your answer")


def downloaded(page, path):
    with page.expect_download() as download:
        button(page, "Download my work").click()
    download.value.save_as(path)
    return path


def load(page, path):
    with page.expect_file_chooser() as chooser:
        button(page, "Load my work").click()
    chooser.value.set_files(path)
    return page.locator("reader-work:visible").get_by_role("status")


def progress(page):
    return page.locator('.lessons [data-lesson="growth"]')


def test_work_goes_from_the_site_to_the_single_file_and_to_the_teacher(
    browser, page, address, class_folder, tmp_path
):
    home = address.removesuffix("growth.html")
    page.goto(home)
    expect(progress(page)).to_have_attribute("data-progress", "")
    progress(page).click()
    typed(page).fill("1000")
    typed(page).press("Enter")
    expect(page.locator(".quiz-verdict").last).to_have_text("Not quite.")
    typed(page).fill("١٬٠٢٤")
    page.locator("#quizzes").evaluate("heading => heading.scrollIntoView()")
    page.locator(".site-title").dispatch_event("click")
    expect(progress(page)).to_have_attribute("title", "Practice done: 1 of 3.")
    page.get_by_role("link", name="Continue Growth › Quizzes").click()
    expect(page.locator("#quizzes")).to_be_in_viewport()
    for label in ("two", "four"):
        page.get_by_label(label).check()
    expect(Exercise(page).run("x = 1  # mine").verdict).to_have_text("All checks pass.")
    expect(page.locator('.site-menu [data-progress="done"]')).to_have_text("1 Growth")
    page.get_by_label("Your name").fill("=Zoë")
    (tmp_path / "class").mkdir()
    file = downloaded(page, tmp_path / "class/zoe.json")
    file.write_text(file.read_text().replace('"solved"', '"passed": "planted", "solved"'))

    assert tokenlore("export", class_folder, "-o", tmp_path / "all.html").returncode == 0
    with reader(browser) as other:
        other.goto((tmp_path / "all.html").as_uri())
        expect(load(other, file)).to_have_text("zoe.json is loaded.")
        expect(progress(other)).to_have_attribute("data-progress", "done")
        other.locator(".continue > a").click()
        expect(typed(other)).to_have_value("١٬٠٢٤")
        Exercise(other).shows("x = 1  # mine")
        expect(other.locator("code-exercise")).to_have_attribute("solved", "")
        # Figures run code that has passed, and a file may be anyone's.
        assert other.locator("code-exercise").evaluate("one => one.passed") is None

    result = tokenlore("results", class_folder, file.parent, "-o", tmp_path / "results.csv")
    assert result.returncode == 0, result.stderr
    _, row = csv.reader((tmp_path / "results.csv").read_text("utf-8-sig").splitlines())
    marks = ["right: two · four", "right later: ١٬٠٢٤ (first: 1000)", "solved"]
    assert row == ["'=Zoë", "zoe.json", "1", "2", "1", "", *marks]


@pytest.mark.parametrize("has_storage", [True, False])
def test_loading_asks_before_it_overwrites_and_can_be_undone(page, address, tmp_path, has_storage):
    if not has_storage:
        page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full') }")
    page.goto(address)
    typed(page).fill("1")
    older = downloaded(page, tmp_path / "older.json")
    typed(page).fill("2")
    newer = downloaded(page, tmp_path / "newer.json")
    for choice, value in [
        ("Cancel", "2"),
        ("Keep the newer of each", "2"),
        ("Use the file’s", "1"),
    ]:
        expect(load(page, older)).to_contain_text("newer answers or drafts than older.json: 1")
        expect(typed(page)).to_have_value("2")
        button(page, choice).click()
        expect(typed(page)).to_have_value(value)
    expect(load(page, newer)).to_have_text("newer.json is loaded.")
    expect(typed(page)).to_have_value("2")
    button(page, "Undo").click()
    expect(typed(page)).to_have_value("1")

    button(page, "Clear").click()
    expect(typed(page)).to_have_value("")
    page.locator(".site-title").click()
    expect(progress(page)).to_have_attribute("data-progress", "")
    expect(page.locator(".continue")).to_have_count(0)
    button(page, "Undo").click()
    expect(progress(page)).to_have_attribute("data-progress", "begun")


def test_a_file_that_cannot_be_used_is_named_for_what_it_is(page, address, tmp_path):
    page.goto(address)
    typed(page).fill("1")
    page.get_by_label("Your name").fill("Me")
    good = downloaded(page, tmp_path / "good.json").read_text()
    changes = {
        "is damaged": {"work": {"growth:quiz-x": {"answer": 7}}},
        "another site, “Other”": {"site": {"title": "Other", "url": ""}},
        "newer version": {"version": 2},
        "not a file from": {"format": "other"},
        "the work of “You”": {"name": "You", "work": {}},
    }
    texts = [(words, json.dumps(json.loads(good) | change)) for words, change in changes.items()]
    for number, (words, text) in enumerate([("is damaged", good[:-20]), *texts]):
        (file := tmp_path / f"{number}.json").write_text(text)
        expect(load(page, file)).to_contain_text(file.name)
        expect(page.locator("reader-work")).to_contain_text(words)
        expect(typed(page)).to_have_value("1")
    expect(page.locator(".work-choices button")).to_have_text(["Use the file’s", "Cancel"])
    button(page, "Use the file’s").click()
    expect(typed(page)).to_have_value("")
    expect(page.get_by_label("Your name")).to_have_value("You")


def test_an_answer_given_after_reveal_is_no_prediction(page, address, tmp_path):
    page.goto(address)
    page.locator(".quiz summary").last.click()
    page.wait_for_function("() => Object.keys(localStorage).some(key => key.includes('quiz'))")
    typed(page).fill("1024")
    page.reload()
    work = json.loads(downloaded(page, tmp_path / "work.json").read_text())["work"]
    entry = work["growth:quiz-what-is-2-to-the-10th"]
    assert (entry["first"], entry["answer"]) == ([], "1024")


def test_a_site_without_practice_keeps_and_shows_no_progress(page, tmp_path):
    files = {"index.md": "```{lessons}\n```", "01-long.md": "# Long\n\n" + "Words.\n\n" * 200}
    with Host(build_site(write_site(tmp_path / "site", files), tmp_path / "out")) as host:
        page.goto(host.url + "long.html")
        page.get_by_role("link", name="Previous").click()
        expect(page.locator(".lessons")).to_be_visible()
        expect(page.locator("reader-work, .continue, [data-progress]")).to_have_count(0)
        assert page.evaluate("localStorage.length") == 0
