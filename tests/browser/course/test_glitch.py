from playwright.sync_api import expect

from tests.bpe.references import reference_encode
from tests.browser.driver import Figure

PAGE = "glitch-tokens.html"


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
