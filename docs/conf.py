"""Build the manual with ``python -m sphinx -n -W docs OUT``. It needs no network."""

import sys
from importlib.util import find_spec
from pathlib import Path

import nostra

sys.path.append(str(Path(__file__).parent / "_ext"))

project = "Nostra"
release = nostra.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx_copybutton"]
extensions += ["access", "deck", "generated", "german", "play", "protocol", "rounds", "rule_ids"]
extensions += ["sources"]
exclude_patterns = ["node_modules"]
myst_enable_extensions = ["attrs_block", "deflist"]
myst_heading_anchors = 3

autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_mock_imports = [
    name for name in ("gymnasium", "numba", "pettingzoo", "pyspiel") if not find_spec(name)
]
autodoc_member_order = "bysource"
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"
# Other projects' types have no page here, and looking them up would need a network.
nitpick_ignore_regex = [
    ("py:.*", r"(collections|concurrent|enum|fractions|os|random|typ\w+)\..*"),
    ("py:.*", r"(gymnasium|hypothesis|numpy|pettingzoo|pyspiel)\..*"),
    (
        "py:.*",
        r"secrets|ValueError|Exception|.*\b_(T|Observation)|.*(ArrayLike|NDArray|AECEnv)",
    ),
    # These two have no public name. The fields of `nostra.spec.State` describe them.
    ("py:class", r"nostra\.spec\._records\.(HouseRules|Seats)"),
]

# Both have the contrast that WCAG asks for.
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-high-contrast-dark"
copybutton_prompt_text, copybutton_prompt_is_regexp = r">>> |\.\.\. ", True

html_theme = "furo"
html_title = "Nostra"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files, html_js_files = ["nostra.css"], ["nostra.js"]
html_theme_options = {
    "light_css_variables": {
        "color-brand-primary": "#1c5446",
        "color-brand-content": "#14664f",
        "color-brand-visited": "#14664f",
        "color-ruling": "#7d5a00",
        "color-foreground-muted": "#5a5c63",
        "color-code-panel": "#edf3f0",
    },
    "dark_css_variables": {
        "color-brand-primary": "#7fd1b5",
        "color-brand-content": "#7fd1b5",
        "color-brand-visited": "#7fd1b5",
        "color-ruling": "#dcab3c",
        "color-api-name": "#ff9b92",
        "color-api-pre-name": "#ff9b92",
        "color-code-panel": "#050807",
    },
}
