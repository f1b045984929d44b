"""Sphinx's settings. What this manual adds to Sphinx is in ``_ext/manual``."""

import doctest
import sys
from importlib.metadata import version as installed_version
from pathlib import Path

_EXTENSIONS = Path(__file__).parent / "_ext"
sys.path.insert(0, str(_EXTENSIONS))

project = "piggyrules"
author = copyright = "The piggyrules authors"
release = installed_version(project)

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.intersphinx",
    "sphinx_copybutton",
    "manual.api",
    "manual.examples",
    "manual.layers",
    "manual.phases",
    "manual.rule_links",
    "manual.tables",
    "manual.type_links",
]
exclude_patterns = ["_build"]

myst_enable_extensions = ["attrs_inline", "deflist"]
myst_heading_anchors = 3

autodoc_member_order = "bysource"
python_display_short_literal_types = True
add_module_names = False
toc_object_entries_show_parents = "hide"

doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

# The copy button takes what one would type, and leaves out prompts and output.
copybutton_prompt_text = r">>> |\.\.\. |\.\.\.$|\$ "
copybutton_prompt_is_regexp = True
copybutton_line_continuation_character = "\\"

# Each inventory lists just the names that we link to, so that the build needs no network and any
# other name is reported as dead. To link to a new one, add a line: its name, kind and page.
intersphinx_mapping = {
    name: (address, f"{_EXTENSIONS}/inventories/{name}.txt")
    for name, address in {
        "attrs": "https://www.attrs.org/en/stable",
        "hypothesis": "https://hypothesis.readthedocs.io/en/latest",
        "numpy": "https://numpy.org/doc/stable",
        "python": "https://docs.python.org/3",
        "sqlalchemy": "https://docs.sqlalchemy.org/en/20",
    }.items()
}

html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_js_files = [("tables.js", {"defer": "defer"})]
html_copy_source = False
pygments_dark_style = "github-dark"
html_theme_options = {
    "light_css_variables": {
        "color-brand-primary": "#a8325e",
        "color-brand-content": "#a8325e",
        "color-brand-visited": "#a8325e",
    },
    "dark_css_variables": {
        "color-brand-primary": "#f5a3c0",
        "color-brand-content": "#f5a3c0",
        "color-brand-visited": "#f5a3c0",
    },
}
