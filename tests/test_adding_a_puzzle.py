"""The puzzle in docs/architecture.md works when it is added as that page says."""

import re
import shutil
import subprocess
import sys

import pytest

from benchmarks.harness import ROOT

VISIT = """
from tests.pages.visit import Visit
print(Visit("/").text, Visit("/highest_die?count=2").text, Visit("/highest_die").csv[0])
"""


@pytest.mark.slow
def test_the_example_gets_a_page_and_a_card(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "__pycache__", "images"))
    guide = (ROOT / "docs" / "architecture.md").read_text()
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", guide, re.DOTALL):
        (project / path).write_text(code)
    catalogue = project / "simcore" / "web" / "catalogue.py"
    listed = "from simcore.web.puzzles import highest\nPUZZLES = (highest.PUZZLE, "
    catalogue.write_text(catalogue.read_text().replace("PUZZLES = (", listed))

    run = subprocess.run([sys.executable, "-c", VISIT], cwd=project, capture_output=True, text=True)

    assert run.returncode == 0, run.stderr
    assert "The best of three dice averages **4.96**" in run.stdout
    assert "The highest die averages **4.47**" in run.stdout
    assert "['value', 'exact_chance', 'simulated_chance', 'simulated_error']" in run.stdout
