from playwright.sync_api import expect

from tests.bpe.references import reference_encode
from tests.browser.driver import Figure

PAGE = "vectors.html"
# GPT-2's published row 0, for "!", begins -0.1101, -0.0393, 0.0331, 0.1338.
FIRST_ROW = ["−0.11", "−0.04", "0.03", "0.13"]


def test_embedding_lookup_steps_from_ids_to_rows(lesson):
    figure = Figure(lesson, "embedding_lookup").set(text="Go home!").press("Ids")
    ids = reference_encode("gpt2", "Go home!")
    expect(figure.output.locator("td.id")).to_have_text([str(id) for id in ids])
    expect(figure.output.locator(".value")).to_have_count(0)
    figure.set(step=3)
    expect(figure.output.locator("tr").last.locator(".value")).to_have_text(FIRST_ROW)
