"""The wheel holds all that the main job needs."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
# As the script that an installer writes, but sure to use the unpacked wheel and no other copy.
LAUNCH = """
import sys
from importlib.metadata import distributions

site = sys.argv.pop(1)
sys.path.insert(0, site)
(wheel,) = distributions(path=[site])
try:
    wheel.entry_points[sys.argv.pop(1)].load()()
finally:
    ours = [module for name, module in sys.modules.items() if name in ("etl", "graphstore", "helper")]
    assert all(module.__file__.startswith(site) for module in ours)
"""


def test_the_main_job_runs_from_the_wheel_outside_the_checkout(home, tmp_path):
    def run(*arguments):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [sys.executable, "-X", "utf8", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    data = Path("etl", "data")
    for file in filter(Path.is_file, (ROOT / data).rglob("*")):
        assert (site / file.relative_to(ROOT)).read_bytes() == file.read_bytes(), file
    for name in ("idioms.txt", "expressions.txt"):  # the first run reads all the same files for a short list
        words = (site / data / name).read_text("utf-8").split()
        (site / data / name).write_text("\n".join(word for word in words if word[0] == "惊"), "utf-8")

    found = json.loads(run("-c", LAUNCH, site, "helper", "candidates", "爱憎分明 0000 -000 1001 1102", "--json"))
    assert found["candidates"][0]["word"] == "惊世骇俗"
    assert json.loads(run("-c", LAUNCH, site, "etl", "status", "--json"))["source"] == "bundled"
    assert json.loads(run("-c", LAUNCH, site, "helper", "query", "--list", "--json"))["queries"]
    assert (site / "helper" / "web" / "static" / "index.html").is_file()
