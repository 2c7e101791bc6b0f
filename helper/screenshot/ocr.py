"""Run the text recogniser that RapidOCR ships.

RapidOCR's own pipeline returns only the likeliest text, and fetches a model that it misses. Checking a reading
against the idiom list takes the chance of every symbol, so its model file is run here directly.
"""

import os
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from graphstore import InputError
from helper.screenshot.install import install_command
from helper.screenshot.tile import Plane

HEIGHT = 48  # of a line, as the model takes it
STRIDE = 8  # pixels of a line to one frame of the result


class Recogniser:
    def __init__(self) -> None:
        package = find_spec("rapidocr")
        models = sorted(Path(package.origin).parent.glob("models/*_rec_*.onnx")) if package and package.origin else []
        if not models or not find_spec("onnxruntime"):
            raise InputError(
                f"Reading screenshots needs a text recogniser. Install it, once, with: {install_command()}",
                f"识别截图需要文字识别组件，只需安装一次：{install_command()}",
            )

        # ONNX Runtime reports its use to its makers unless told otherwise before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime  # type: ignore[import-untyped, import-not-found, unused-ignore]

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = min(4, os.cpu_count() or 1)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(models[-1], options, providers=["CPUExecutionProvider"])
        known = self._session.get_modelmeta().custom_metadata_map["character"].splitlines()
        self.symbols: list[str] = ["", *known, " "]  # "" is the blank between symbols
        self._indexes = np.zeros(0x110000, dtype=np.intp)  # by code point, as the whole list is looked up at each read
        for index, symbol in enumerate(self.symbols):
            if len(symbol) == 1:
                self._indexes[ord(symbol)] = index

    def indexes(self, text: str) -> NDArray[np.intp]:
        """Each character's place among the symbols, or 0."""
        return self._indexes.take(np.frombuffer(text.encode("utf-32-le"), dtype="<u4"))

    def frames(self, line: Plane) -> Plane:
        """For each step along a line of ink from 0 to 1, the chance of each symbol."""
        width = max(2, round(line.shape[1] * HEIGHT / line.shape[0] / STRIDE)) * STRIDE
        scaled = np.asarray(Image.fromarray(line.astype(np.float32)).resize((width, HEIGHT), Image.Resampling.BICUBIC))
        batch = np.broadcast_to(1 - 2 * scaled.clip(0, 1), (1, 3, HEIGHT, width))
        return np.asarray(self._session.run(None, {self._session.get_inputs()[0].name: batch})[0][0])

    def cells(self, cells: Sequence[Plane]) -> Plane:
        """For boxes of one size that hold a symbol each, the chance of each symbol in each."""
        frames = self.frames(np.hstack(cells))
        return np.array([part.max(axis=0) for part in np.array_split(frames, len(cells))])


recogniser = cache(Recogniser)
