"""The search, the guide's links and the API reference."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("pseudoinverse", "pseudoinverse"),
        ("regularization", "regularisation"),
        ("heteroskedasticity", "heteroscedasticity"),
        ("перекрестная", "перекрёстная"),
        ("LAD", "LAD"),
        ("SVD", "SVD"),
        ("VIF", "VIF"),
        ("broadcasting", "broadcasting"),  # only in folded hints and solutions
    ],
)
def test_a_result_lands_on_the_word(page, query, word):
    page.goto(f"search.html?q={query}")
    page.locator("#search-results a").first.click()
    mark = page.locator("article mark").first
    expect(mark).to_contain_text(word, ignore_case=True)
    expect(mark).to_be_in_viewport()


def test_snippets_hold_no_latex_and_a_query_stays_text(page):
    page.goto("search.html?q=the")
    text = page.locator("#search-results").inner_text()
    assert len(text) > 10_000 and "\\" not in text and "$" not in text
    page.goto("search.html?q=<img src=x>")
    expect(page.locator("#search-results")).to_contain_text("<img src=x>")


def test_the_guide_links_to_the_reference_and_the_front_page_to_the_code(page):
    page.goto("book/which-method.html")
    assert page.locator("article a[href='api.html#ols_lib.Fit.conf_int']").count() == 1
    page.goto("book/intro.html")
    expect(page.get_by_role("link", name="Get the course's code")).to_be_visible()


def test_an_example_runs_as_it_is_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("book/api.html")
    assert "ndarray" not in page.locator("article").inner_text()
    page.locator("dl:has(> dt[id='ols_lib.fit_chunks']) .copybtn").dispatch_event("click")
    names = {}
    exec(page.evaluate("navigator.clipboard.readText()"), names)
    assert "frames" in names
