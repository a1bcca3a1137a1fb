import docx
import pytest
import statsmodels.formula.api as smf

import ols_lib as ols
from ols_lib import datasets


def test_three_panel_models(recwarn):
    formula, firms = "invest ~ value + capital", datasets.grunfeld()
    fits = {
        "pooled": ols.fit(formula, firms, cluster="firm", errors="HC3"),
        "firms": ols.fit(f"{formula} + firm", firms),
        "both": ols.fit(f"{formula} + firm + C(year)", firms),
    }
    table = ols.compare(fits)
    assert not recwarn
    for label, fit in fits.items():
        coef, se = table.loc["capital", label]
        assert (float(coef), float(se[1:-1])) == pytest.approx((fit.coef[2], fit.se[2]), rel=1e-3)
        assert float(table.loc[("R²", ""), label]) == pytest.approx(fit.r_squared, abs=1e-4)
    assert table.loc["C(year)"].values.tolist() == [["", "", "yes"]]
    assert table.loc["errors"].values.tolist() == [["jackknife (CR3)", "classical", "classical"]]
    assert len(str(table).splitlines()) == 13


def test_different_rows_are_noticed_and_the_advice_works(recwarn):
    table, formulas = datasets.penguins(), ["body_mass_g ~ species", "body_mass_g ~ species + sex"]
    a, b = (ols.fit(formula, table) for formula in formulas)
    halves = (ols.fit(formulas[0], table.dropna()[start::2][:160]) for start in (0, 1))
    for pair in ((a, b), halves):
        with pytest.warns(UserWarning, match="different rows"):
            ols.compare(dict(enumerate(pair)))
    ols.compare({formula: ols.fit(formula, table[a.used & b.used]) for formula in formulas})
    assert not recwarn


@pytest.mark.parametrize("fits", [{}, [], {"a": 1}])
def test_what_is_not_a_dict_of_fits(fits):
    with pytest.raises(ols.InputError, match="fit"):
        ols.compare(fits)


def test_a_term_that_is_long_in_one_fit_is_a_yes_in_every_fit_that_has_it():
    firms, formula = datasets.grunfeld(), "invest ~ value + firm"
    with pytest.warns(UserWarning, match="different rows"):
        table = ols.compare({"all": ols.fit(formula, firms), "four": ols.fit(formula, firms[:80])})
    assert table.loc["firm"].values.tolist() == [["yes", "yes"]]


def test_coefficients_that_the_data_cannot_settle_are_blank():
    firms = datasets.grunfeld().assign(twice=lambda table: 2 * table.value)
    with pytest.warns(ols.CollinearityWarning):
        fit = ols.fit("invest ~ value + twice + capital", firms)
    column = ols.compare({"a": fit})["a"]
    assert list(column[["value", "twice"]]) == [""] * 4
    assert float(column["capital", "coef"]) == pytest.approx(fit.coef[3], rel=1e-3)


def test_the_word_table_agrees_with_statsmodels(tmp_path):
    birds, formula = datasets.penguins(), "body_mass_g ~ flipper_length_mm + species + sex"
    ols.compare({"a": ols.fit(formula, birds, errors="HC3")}, to=tmp_path / "t.docx")
    document = docx.Document(tmp_path / "t.docx")
    names, cells = ([cell.text for cell in column.cells] for column in document.tables[0].columns)
    theirs = smf.ols(formula, birds).fit(cov_type="HC3", use_t=True)
    for name, stars in {"Intercept": 0, "species[T.Chinstrap]": 1, "sex[T.male]": 3}.items():
        coef, se = cells[names.index(name.replace("Int", "int")) :][:2]
        assert coef.count("*") == stars == sum(theirs.pvalues[name] < p for p in (0.1, 0.05, 0.01))
        numbers = float(coef.rstrip("*").replace("−", "-")), float(se[1:-1])
        assert numbers == pytest.approx((theirs.params[name], theirs.bse[name]), rel=1e-3)
    assert cells[names.index("n")] == "333"
    assert cells[names.index("adjusted R²")] == f"{theirs.rsquared_adj:.4f}"
    assert "HC3" in (note := document.paragraphs[0].text) and "** p < 0.05" in note


def test_names_stay_text(tmp_path):
    name = "[Доля] R&D_x, %\\input{a}\x0b$"
    firms = datasets.grunfeld()
    X = firms[["value"]].set_axis([name], axis=1)
    fits = {
        "#1": ols.fit(X, firms.invest),
        2: ols.fit(X, firms.invest, absorb=firms.firm, cluster=firms.firm),
    }
    for file in ("t.tex", "t.docx"):
        ols.compare(fits, to=str(tmp_path / file))
    latex = (tmp_path / "t.tex").read_text("utf-8")
    assert r"{[Доля] R\&D\_x, \%\textbackslash{}input\{a\} \$} & 0.1411*** &" in latex
    assert r"{firm} &  & yes \\" in latex and r"classical (\#1); clustered" in latex
    names = [cell.text for cell in docx.Document(tmp_path / "t.docx").tables[0].columns[0].cells]
    assert name.replace("\x0b", " ") in names and "within R²" in names


@pytest.mark.parametrize("file", ["t.doc", "t", "no such folder/t.tex", "no such folder/t.docx"])
def test_a_file_that_cannot_be_written(file, tmp_path):
    with pytest.raises(ols.InputError, match="Cannot write|ends in .tex or .docx"):
        ols.compare({"a": ols.fit([1, 2, 3], [1, 3, 2])}, to=tmp_path / file)
    assert not list(tmp_path.iterdir())
