"""Build the manual with ``python -m sphinx -n -W docs OUT``. It needs no network."""

import sys
from importlib.metadata import version as installed_version
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "_ext"))

project = "Nostra"
release = installed_version("nostra")

extensions = ["myst_parser", "formulas"]
myst_enable_extensions = ["colon_fence", "deflist"]

html_theme = "furo"
html_title = "Nostra"
html_show_copyright = False
