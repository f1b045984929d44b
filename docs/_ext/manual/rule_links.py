"""A rule's number links to its section, and a search for it finds that section first.

A number that has no section is a warning.
"""

import re

from docutils import nodes
from sphinx.addnodes import index, pending_xref
from sphinx.application import Sphinx

_NUMBER = re.compile(r"\b([WP][1-9][0-9]?)\b")
_NOT_PROSE = (nodes.FixedTextElement, nodes.literal, nodes.reference, nodes.title, pending_xref)


def _is_prose(node: nodes.Node | None) -> bool:
    return node is None or (not isinstance(node, _NOT_PROSE) and _is_prose(node.parent))


def _link(number: str, page: str) -> pending_xref:
    return pending_xref(
        "",
        nodes.inline(number, number),
        refdoc=page,
        refdomain="std",
        reftype="ref",
        reftarget=number.lower(),
        refexplicit=True,
        refwarn=True,
    )


def link_rules(app: Sphinx, doctree: nodes.document) -> None:
    for text in list(doctree.findall(nodes.Text)):
        pieces = _NUMBER.split(text)
        if len(pieces) > 1 and _is_prose(text):
            linked = [
                _link(piece, app.env.docname) if place % 2 else nodes.Text(piece)
                for place, piece in enumerate(pieces)
            ]
            text.parent.replace(text, linked)


def index_rules(app: Sphinx, doctree: nodes.document) -> None:
    """The search puts a main index entry above any page that merely mentions the word."""
    for section in doctree.findall(nodes.section):
        if (number := _NUMBER.match(section[0].astext())) and number[0].lower() in section["ids"]:
            section.append(index(entries=[("single", number[0], number[0].lower(), "main", None)]))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", index_rules, priority=100)  # Before Sphinx collects the entries.
    app.connect("doctree-read", link_rules)
