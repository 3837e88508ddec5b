from chanson_author.analysis import plot_distributions, plot_draws, plot_funnel, survey_draws
from chanson_author.boggle import draw_distribution, solve_board
from chanson_author.lexicon import BuildReport


def test_a_survey_agrees_with_solving_and_plots_each_draw():
    survey = survey_draws(boards=50)
    for row in survey.groupby("draw").head(2).itertuples():
        solved = solve_board(row.board)
        assert (row.words, row.score) == (len(solved.words), solved.score)
        assert row.familiar == sum(word.familiar for word in solved.words)
    labels = plot_draws(survey, mark=100).get_legend_handles_labels()[1]
    assert [label.split()[0] for label in labels] == [
        "dictionary",
        "text",
        "dice",
        "uniform",
        "this",
    ]


def test_the_funnel_narrows_by_what_each_filter_removed():
    report = BuildReport(language="en", letters="A", source="S", forms=10, removed={"a": 3, "b": 1})
    kept, removed = plot_funnel(report).containers
    assert (list(kept.datavalues), list(removed.datavalues)) == ([10, 7, 6], [0, 3, 1])


def test_letters_are_plotted_commonest_first():
    ax = plot_distributions({draw: draw_distribution(draw) for draw in ("text", "dice")})
    labels = [label.get_text() for label in ax.get_xticklabels()]
    assert (labels[0], len(labels), "Qu" in labels) == ("E", 26, True)
