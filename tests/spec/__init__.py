"""The specification's modules import each other by name, as they do under ``prove.py``."""

import sys

from ..support import ROOT

SPEC = ROOT / "docs/spec"
sys.path.append(str(SPEC))
