"""The search, the guide's links and the API reference."""

import json
import re
import subprocess
from collections import Counter, defaultdict

import pytest
from playwright.sync_api import expect

from ols_lib.course import FOLD, QUESTION
from tests.book.notebooks import NOTEBOOKS, ROOT, prose
from tests.book.test_glossary import LINKS
from tests.site.conftest import SITE

# The first result for each query, from the search page's own module.
FIRST_RESULTS = """
import { readFileSync } from "node:fs";
import { finder } from "./web/search/finder.js";
const { places, queries } = JSON.parse(readFileSync(0));
const find = finder(places);
console.log(JSON.stringify(queries.map((query) => places.indexOf(find(query)[0]?.place))));
"""


@pytest.fixture(scope="module")
def places(site):
    script = (SITE / "_static" / "sections.js").read_text(encoding="utf-8")
    return json.loads(script.removeprefix("window.courseSections = ").removesuffix(";"))


def results(page, query):
    """Each result's page and anchor."""
    page.goto(f"search.html?q={query}")
    links = page.locator("#search-results a").evaluate_all("all => all.map(link => link.href)")
    return [re.sub(r".*/book/|\?[^#]*", "", link) for link in links]


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("pseudoinverse", "pseudoinverse"),
        ("regularization", "regularisation"),
        ("heteroskedasticity", "heteroscedasticity"),
        ("перекрестная", "перекрёстная"),
        ("LAD", "LAD"),
        ("SVD", "singular value decomposition"),
        ("VIF", "VIF"),
        ("levrage", "leverage"),
        ("nonlinear", "non-linear"),
        ("long lever", "long lever"),
        ("ruler", "ruler"),  # in a folded proof, which opens
    ],
)
def test_a_result_lands_on_the_word(page, query, word):
    page.goto(f"search.html?q={query}")
    page.locator("#search-results a").first.click()
    mark = page.locator("article mark").first
    expect(mark).to_contain_text(word, ignore_case=True)
    expect(mark).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("linear regression", "01-hyperplane.html#a-line-a-plane-a-hyperplane"),
        ("Covariates", "01-hyperplane.html#five-seedlings"),  # only the glossary has this word
        ("cost function", "02-why-squares.html#signed-errors-cancel"),
        ("R²", "04-normal-equation.html#how-good-is-the-fit"),
        ("minimum norm", "05-pseudoinverse.html#the-minimum-norm-solution"),
        ("UΣVᵀ", "primer-c.html#the-singular-value-decomposition"),
        ("probability", "primer-probability.html#random-variables"),
        ("QQ plot", "09-diagnostics.html#four-panels-on-real-data"),
        ("гетероскедастичность", "09b-unequal-noise.html#heteroscedasticity"),
        ("bias-variance", "10-overfitting.html#the-biasvariance-decomposition"),
    ],
)
def test_any_name_of_a_term_finds_the_section_that_introduces_it(page, query, section):
    assert results(page, query)[0] == section


@pytest.mark.parametrize(
    ("query", "term"),
    [
        ("R2", "coefficient of determination"),
        ("R^2", "coefficient of determination"),
        ("R-squared", "coefficient of determination"),
        ("QQ plot", "Q-Q plot"),
        ("pseudo-inverse", "pseudoinverse"),
        ("WLS", "weighted least squares"),
        ("веса", "weight"),
        ("выбросов", "outlier"),
        ("остатков", "residual"),
        ("What is leverage?", "leverage"),
    ],
)
def test_a_term_as_people_type_it_finds_its_section_and_then_its_meaning(page, query, term):
    section, meaning, *_ = results(page, query)
    assert section.startswith(LINKS[term][0].replace(".ipynb", ".html#"))
    assert meaning == f"glossary.html#term-{term.lower().replace(' ', '-')}"


def test_every_name_in_the_glossary_finds_its_section_first(places):
    homes = defaultdict(set)  # one Russian word can translate two terms
    for number, place in enumerate(places):
        for name in (name for names in place["terms"] for name in names):
            homes[name].add(number)
    node = subprocess.run(
        ["node", "--input-type=module", "--eval", FIRST_RESULTS],
        input=json.dumps({"places": places, "queries": list(homes)}).encode(),
        cwd=ROOT,
        capture_output=True,
        check=True,
    )
    firsts = zip(homes, json.loads(node.stdout), strict=True)
    assert len(homes) > 1000
    assert [name for name, first in firsts if first not in homes[name]] == []


@pytest.mark.parametrize("name", ["ols.fit", "cross_validate", "fit_chunks"])
def test_a_name_from_the_library_finds_its_entry(page, name):
    assert f"api.html#ols_lib.{name.removeprefix('ols.')}" in results(page, name)[:3]


def test_hints_solutions_and_questions_are_not_searched(places):
    searched = " ".join(place["text"] for place in places)
    for path in NOTEBOOKS:
        text = prose(path)
        folds = FOLD.finditer(text)
        spoilers = [fold[0] for fold in folds if fold["title"].startswith(("Hint", "Solution"))]
        spoilers += [question[0] for question in QUESTION.finditer(text)]
        # Runs of plain words, long enough not to be anywhere else in the book.
        runs = re.findall(r"(?:[a-z]+ ){12}", "\n".join(spoilers))
        assert [run for run in runs if run in searched] == []
    assert "Lay a ruler among the points" in searched  # a folded proof spoils nothing


def test_a_search_leaves_an_exercises_solution_folded(page):
    page.goto("book/05-pseudoinverse.html?found=rank#exercise-5-7-a-proportional-row")
    exercise = page.locator("#exercise-5-7-a-proportional-row")
    assert "rank" in exercise.locator(".solution").text_content()
    page.wait_for_load_state()
    expect(exercise.locator(".solution")).to_have_class(re.compile("toggle-hidden"))
    assert exercise.locator(".spoiler mark").count() == 0


def test_only_the_search_page_loads_an_index(site):
    index = re.compile(r'src="[^"]*(?:searchindex|searchtools|sections|web/search)\.js')
    pages = SITE.glob("**/*.html")
    loading = [file.name for file in pages if index.search(file.read_text(encoding="utf-8"))]
    assert loading == ["search.html"]


def test_every_term_is_filed_under_its_section(places):
    filed = [(place["page"], len(names)) for place in places for names in place["terms"]]
    pages = Counter(f"book/{file.removesuffix('.ipynb')}" for file, _ in LINKS.values())
    assert Counter(name for name, _ in filed) == pages
    assert min(count for _, count in filed) >= 2  # its own name, and a Russian one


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


@pytest.mark.parametrize("name", ["glossary", "which-method", "history"])
def test_links_to_methods_lead_to_sections_and_not_to_the_top_of_a_chapter(name):
    text = (ROOT / "book" / f"{name}.md").read_text(encoding="utf-8")
    links = re.findall(r"\]\(([^)#]+\.ipynb)(#[^)]+)?\)", text)
    assert links and [file for file, anchor in links if not anchor] == []


def test_an_example_runs_as_it_is_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("book/api.html")
    assert "ndarray" not in page.locator("article").inner_text()
    page.locator("dl:has(> dt[id='ols_lib.fit_chunks']) .copybtn").dispatch_event("click")
    names = {}
    exec(page.evaluate("navigator.clipboard.readText()"), names)
    assert "frames" in names
