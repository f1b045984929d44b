"""The base of the directives that write Markdown."""

from collections.abc import Iterable, Sequence

from docutils import nodes
from sphinx.util.docutils import SphinxDirective


class Generated(SphinxDirective):
    """Stands for the text that :meth:`markdown` makes from the directive's one argument."""

    required_arguments = 1

    def markdown(self, argument: str) -> str:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # Sphinx cannot tell when the code has changed.
        text = self.markdown(self.arguments[0])
        return self.parse_text_to_nodes(text, allow_section_headings=True)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(text: str) -> str:
    return " ".join(text.replace("|", r"\|").split())
