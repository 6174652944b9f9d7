from playwright.sync_api import expect

from tests.bpe.references import reference_encode
from tests.browser.driver import Figure
from tests.sites import ROOT

PAGE = "glitch-tokens.html"


def test_the_floor_holds_the_known_glitch_tokens(lesson):
    figure = Figure(lesson, "glitch_hunt").press("the floor")
    expect(figure.output.locator(".catch li")).to_have_count(61)
    expect(figure.output).to_contain_text("TheNitrome")
    expect(figure.output).not_to_contain_text("SolidGoldMagikarp")


def test_the_line_moves_by_keyboard(lesson):
    figure = Figure(lesson, "glitch_hunt").set(line=0.1)
    figure.control("line").press("End")
    expect(figure.output).to_contain_text(f"{50_257 - 256:,} longer tokens under the line")


def test_a_dot_names_its_token(lesson):
    dot = Figure(lesson, "glitch_hunt").live().output.locator("circle[r='4']").last
    dot.scroll_into_view_if_needed()
    box = dot.bounding_box()
    lesson.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    name, id = lesson.locator(".plot-reading :is(strong, b)").all_text_contents()[:2]
    assert reference_encode("gpt2", name.replace("·", " ")) == [int(id.replace(",", ""))]


def test_a_text_is_looked_up_token_by_token(lesson):
    text = "<b>Hello</b> the RandomRedditor"
    figure = Figure(lesson, "glitch_lookup").set(text=text)
    rows = figure.output.locator("tbody tr")
    expect(rows).to_have_count(len(set(reference_encode("gpt2", text))))
    expect(rows.last.locator("td").nth(1)).to_have_text("0.002")


def test_a_row_moves_only_if_the_model_reads_it(lesson):
    figure = Figure(lesson, "grow_a_glitch").set(name="Zebedee", mentions=0, step=0)
    rows, findings = figure.output.locator(".values"), figure.output.locator("td")
    common, name = rows.all_text_contents()
    figure.set(step=20)
    expect(rows.first).not_to_have_text(common)
    expect(rows.last).to_have_text(name)
    figure.press("met often")
    expect(findings.first).to_have_text("50")
    expect(rows.last).not_to_have_text(name)


def test_a_word_of_the_novel_is_read_as_often_as_it_occurs(lesson):
    text = (ROOT / "content/data/moby-dick-opening.txt").read_text(encoding="utf-8")
    figure = Figure(lesson, "grow_a_glitch").set(name="landlord", mentions=0)
    expect(figure.output.locator("td").first).to_have_text(str(text.count(" landlord")))
