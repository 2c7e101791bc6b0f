"""Installs what reading needs: a runtime, and the model in RapidOCR's package.

The extra `ocr` gives the same, but with all that RapidOCR's own code needs, of which OpenCV alone is 180 MB.
"""

import shutil
import subprocess
import sys
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from graphstore import InputError, tr

RUNTIME, MODEL = "onnxruntime>=1.20", "rapidocr>=3.10,<4"
CONSTRAINTS = Path(__file__).parents[2] / "constraints.txt"  # only a checkout has it


def install_command() -> str:
    """What the player types."""
    return f"{'./run ' if CONSTRAINTS.exists() else ''}helper read --install"


def install_reader() -> None:
    """Into the environment that is running, from the package index that it is set up for."""
    pinned = ["--constraint", str(CONSTRAINTS)] if CONSTRAINTS.exists() else []
    for packages in ([RUNTIME], ["--no-deps", MODEL]):
        command = [*_installer(), "--quiet", *pinned, *packages]
        if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
            raise OSError(
                tr(
                    f"It was not installed, for the reason above. Mend that and run `{install_command()}` again.",
                    f"截图识别组件没有装好，原因见上。解决后请重新运行 `{install_command()}`。",
                )
            )
    invalidate_caches()


def _installer() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
    if uv := shutil.which("uv"):  # its environments have no pip
        return [uv, "pip", "install", "--python", sys.executable]
    command = f'"{sys.executable}" -m ensurepip'
    raise InputError(f"This Python has no pip. Add it with: {command}", f"这个 Python 没有 pip。安装方法：{command}")
