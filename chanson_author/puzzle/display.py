"""How drafts and word lists show themselves in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from chanson_author.puzzle.answer import Answer
from chanson_author.text.excerpt import Excerpt


def html_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        inner = "".join(f'<{tag} style="text-align:left">{escape(str(c))}</{tag}>' for c in cells)
        return f"<tr>{inner}</tr>"

    body = "".join(line("td", row) for row in rows)
    # The classes stop Jupyter from reading text between dollar signs as mathematics.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line("th", header)}</thead>'
        f"<tbody>{body}</tbody></table>"
    )


def draft_html(
    title: str, excerpt: Excerpt, answers: Sequence[Answer], quality: float | None
) -> str:
    heading = f"<h3>{escape(title or 'Untitled draft')}</h3>{excerpt._repr_html_()}"
    if quality is None:
        return f"{heading}<p>No answers yet.</p>"
    rows = (
        (
            number,
            a.letters,
            a.word.grammar_label,
            f"{a.word.score:g}",
            a.clue,
            a.clue and a.clue_source,
        )
        for number, a in enumerate(answers, start=1)
    )
    table = html_table(("", "Answer", "Grammar", "Score", "Clue", "Source"), rows)
    return f"{heading}{table}<p>Quality {quality:.2f}</p>"
