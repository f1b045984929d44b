"""Signatures name some types that have no entry. Link each to the place that explains it."""

from pkgutil import resolve_name
from typing import TypeVar

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx

_PUBLIC_NAMES = {
    "concurrent.futures._base.Executor": "concurrent.futures.Executor",
    "hypothesis.strategies._internal.strategies.SearchStrategy": (
        "hypothesis.strategies.SearchStrategy"
    ),
    "numpy._typing._array_like.NDArray": "numpy.typing.NDArray",
    "piggyrules.pearls.state.Setup": "piggyrules.Setup",
    "piggyrules.whistle.state.Setup": "piggyrules.Setup",
    "sqlalchemy.engine.base.Engine": "sqlalchemy.engine.Engine",
    "sqlalchemy.engine.url.URL": "sqlalchemy.engine.URL",
}


def _is_type_variable(name: str) -> bool:
    try:
        return name.startswith("piggyrules.") and isinstance(resolve_name(name), TypeVar)
    except (ImportError, AttributeError, ValueError):  # Sphinx will report it as dead.
        return False


def redirect(app: Sphinx, doctree: nodes.document) -> None:
    for link in doctree.findall(pending_xref):
        if link.get("refdomain") != "py":
            continue
        name = link["reftarget"]
        if _is_type_variable(name):
            link.attributes.update(
                refdomain="std", reftype="ref", reftarget="typing", refexplicit=True, refwarn=True
            )
        else:
            link["reftarget"] = _PUBLIC_NAMES.get(name, name)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", redirect)
