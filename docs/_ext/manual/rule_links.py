"""A rule's number in running text links to its section. One without a section is a warning."""

import re

from docutils import nodes
from sphinx.addnodes import pending_xref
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
                _link(piece, app.env.docname) if index % 2 else nodes.Text(piece)
                for index, piece in enumerate(pieces)
            ]
            text.parent.replace(text, linked)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", link_rules)
