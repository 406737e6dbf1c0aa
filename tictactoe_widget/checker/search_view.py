"""A finding about a search as text and as HTML, for a report or an exercise's result."""

from ..drawing import html
from ..drawing.html import Html
from ..drawing.trees import tree_html, tree_text
from .report import Finding


def search_text(finding: Finding, words: str) -> str:
    tree = tree_text(finding.tree) if finding.tree else ""
    return "\n".join([f"{_title(finding)}.", words, tree])


def search_html(finding: Finding, words: str) -> Html:
    tree = tree_html(finding.tree) if finding.tree else ""
    return html.join(html.heading(_title(finding)), html.message(words), tree)


def _title(finding: Finding) -> str:
    titles = {"": "What the search did", "depth limit": "Where the search stopped looking"}
    return titles.get(finding.cause, f"The first wrong call: {finding.cause}")
