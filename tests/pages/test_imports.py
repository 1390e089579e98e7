import re
import subprocess
import sys

import pytest

from benchmarks.harness import ROOT

SCRIPT = """
import sys
from tests.pages.visit import TABS, Visit
for link in TABS:
    Visit(link).csv
print("pandas" in sys.modules)
"""


@pytest.mark.slow
def test_no_tab_loads_pandas():
    """While one visitor's thread loaded it, plotly would meet half a module in the others."""
    run = subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "False\n", run.stderr


def test_the_navigation_loads_neither_scipy_nor_the_compiler():
    script = """
import sys, simcore.web.catalogue
print({"scipy", "simcore.custom.game"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "set()\n", run.stderr


@pytest.mark.parametrize("script", [ROOT / "app.py", *sorted(ROOT.glob("pages/*.py"))])
def test_every_script_enters_the_project_by_the_catalogue(script):
    assert re.search(r"from simcore\S* import \w+", script.read_text())[0].endswith(" catalogue")
