"""A finding about a search as text and as HTML, for a report or an exercise's result."""

from ..drawing import html
from ..drawing.html import Html
from ..drawing.trees import tree_html, tree_text
from .report import Finding


def search_text(finding: Finding, words: str) -> str:
    tree = tree_text(finding.tree) if finding.tree else ""
    return "\n".join([f"{finding.heading}.", words, tree])


def search_html(finding: Finding, words: str) -> Html:
    tree = tree_html(finding.tree) if finding.tree else ""
    return html.join(html.heading(finding.heading), html.message(words), tree)
