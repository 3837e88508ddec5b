"""An excerpt's letters against the lexicon's and the language's, and what makes it hard."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from chanson_author.analysis.cases import Case
from chanson_author.authoring.advice import letter_shares
from chanson_author.authoring.posing import pose_request
from chanson_author.authoring.request import request_for
from chanson_author.errors import InputError
from chanson_author.puzzle.rules import Rules
from chanson_author.solvers.problem import VALUE_SCALE
from chanson_author.solvers.relaxation import quality_bound, relax
from chanson_author.solvers.running import solve_problem
from chanson_author.text.alphabet import is_vowel

_SCRABBLE = {
    "fr": {1: "AEILNORSTU", 2: "DGM", 3: "BCP", 4: "FHV", 8: "JQ", 10: "KWXYZ"},
    "en": {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"},
}
_RARE_SHARE = 0.005
_MOST_NODES = 20_000
FEATURES = {
    "letters": "letters",
    "distinct_letters": "distinct letters",
    "vowel_share": "share of vowels",
    "rare_share": "share of rare letters",
    "imbalance": "imbalance (share of letters in surplus)",
    "fitting_words": "words that fit",
}


def letter_table(text: str, rules: Rules | None = None, *, language: str = "fr") -> pd.DataFrame:
    """A row for each letter of the alphabet.

    The shares are of the `excerpt`, of the `lexicon` (each spelling once) and of `running` text
    (each word as often as it is used). `surplus` is the count less what the lexicon's share would
    give. `words` counts the fitting words that have the letter. `price` is what the relaxation
    gains, in score points, if one average letter of the excerpt becomes this one: below zero, the
    letter is a burden. `attrs` holds `fitting_words` and `bound`, which is None if no cover exists.
    """
    request = request_for(text, rules, language=language)
    lexicon, problem = request.words.lexicon, pose_request(request).problem
    letters = list(lexicon.alphabet.letters)
    rack = request.excerpt.rack
    counts = np.array([rack[letter] for letter in letters])
    supply = lexicon.counts[request.words.rows].sum(axis=0)
    values = _SCRABBLE.get(lexicon.alphabet.language, {})
    prices, bound = np.full(len(letters), np.nan), None
    if len(problem) and (relaxation := relax(problem)).feasible:
        bound = quality_bound(problem, relaxation)
        relative = relaxation.prices - np.average(relaxation.prices, weights=problem.rack)
        prices = np.where(problem.rack > 0, relative / VALUE_SCALE, np.nan)
    table = pd.DataFrame(
        {
            "letter": letters,
            "count": counts,
            "excerpt": counts / counts.sum(),
            "lexicon": supply / supply.sum(),
            "running": list(letter_shares(lexicon).values()),
            "surplus": counts - counts.sum() * supply / supply.sum(),
            "is_vowel": [is_vowel(letter) for letter in letters],
            "scrabble": [next((v for v in values if x in values[v]), np.nan) for x in letters],
            "words": np.count_nonzero(problem.counts, axis=0),
            "price": prices,
        }
    )
    table.attrs.update(fitting_words=len(problem), bound=bound)
    return table


def vowel_shares(table: pd.DataFrame) -> "pd.Series[float]":
    """From a `letter_table`: the share of vowels in the excerpt, the lexicon and running text."""
    return table.loc[table["is_vowel"], ["excerpt", "lexicon", "running"]].sum()


def corpus_letters(cases: Iterable[Case]) -> pd.DataFrame:
    """The `letter_table` of each usable case, one under another, with a `case` column."""
    tables = {case.name: table for case, table in _tables(cases)}
    return pd.concat(tables, names=["case"]).reset_index(level=0).reset_index(drop=True)


def excerpt_features(cases: Iterable[Case]) -> pd.DataFrame:
    """A row for each usable case: what can be seen of it, and two measures of how hard it is.

    `shortfall` is how far the bound is below 100. `nodes` is the backtracker's work for a first
    cover, infinite if it finds none in 20,000.
    """
    rows = []
    for case, table in _tables(cases):
        problem, bound = case.problem(), case.facts.bound
        result = solve_problem(problem, "backtrack", first_only=True, work_limit=_MOST_NODES)
        rows.append(
            {
                "case": case.name,
                "letters": table["count"].sum(),
                "distinct_letters": (table["count"] > 0).sum(),
                "vowel_share": vowel_shares(table)["excerpt"],
                "rare_share": table.loc[table["lexicon"] < _RARE_SHARE, "excerpt"].sum(),
                "imbalance": table["surplus"].clip(lower=0).sum() / table["count"].sum(),
                "fitting_words": len(problem),
                "shortfall": np.inf if bound is None else 100 - bound,
                "nodes": result.stats.get("nodes", 0) if result.cover is not None else np.inf,
            }
        )
    return pd.DataFrame(rows)


def hardness_predictors(features: pd.DataFrame) -> pd.DataFrame:
    """Each feature's rank correlation with each measure of hardness, the strongest first."""
    measures = ["shortfall", "nodes"]
    correlations = features[[*FEATURES, *measures]].rank().corr().loc[list(FEATURES), measures]
    ranked = correlations.sort_values("shortfall", key=abs, ascending=False)
    return ranked.rename_axis("feature").reset_index()


def _tables(cases: Iterable[Case]) -> list[tuple[Case, pd.DataFrame]]:
    tables = [
        (case, letter_table(case.source, case.rules, language=case.language))
        for case in cases
        if isinstance(case.source, str) and not case.facts.fault
    ]
    if not tables:
        raise InputError("The corpus has no usable excerpt.")
    return tables
