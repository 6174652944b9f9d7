from tests.browser.driver import Figure

PAGE = "where-a-prompt-ends.html"


def test_the_figure_that_needs_no_model_fetches_no_numpy(page, course):
    page.goto(course.url + PAGE)
    Figure(page, "ruled_out").set(text="of Ameri")
    assert course.fetched("pythia-14m") + course.fetched("numpy") == []
