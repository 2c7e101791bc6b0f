"""Open an image file, refusing from its header alone what is too large."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from etl.files.reading import read_bytes
from graphstore import InputError, tr
from helper.screenshot.board import MAX_BYTES, MAX_PIXELS

# Pillow knows dozens of formats, and hands some to outside programs. Screenshots come in these.
FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")
# Assumed of every file, since even a PNG may have been a JPEG before it was copied.
LEAST_ROUNDING = 6.0


def open_image(source: bytes | Path) -> tuple[Image.Image, float]:
    """The image in RGB and the right way up, and the step to which its file rounds the broad features of colour."""
    data = source if isinstance(source, bytes) else read_bytes(source, MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise _too_large(f"{MAX_BYTES // 2**20} MB")
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of sizes that are refused here anyway
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height <= MAX_PIXELS:
                ImageOps.exif_transpose(image, in_place=True)
                return _opaque(image), _rounding(image)
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        raise InputError(
            "This is not an image that can be read. Save the screenshot as PNG or JPEG.",
            "这不是可以读取的图片。请把截图存为 PNG 或 JPEG。",
        ) from None
    except Exception as error:  # Pillow's decoders report damage with many types
        raise InputError(
            "The image is damaged or incomplete. Take the screenshot again.", "图片已损坏或不完整。请重新截图。"
        ) from error
    raise _too_large(tr(f"{MAX_PIXELS // 10**6} million pixels", f"{MAX_PIXELS // 10**4} 万像素"))


def _rounding(image: Image.Image) -> float:
    tables: dict[int, list[int]] = getattr(image, "quantization", {})
    if not tables:
        return LEAST_ROUNDING
    chroma = tables[max(tables)]
    return max(sum(chroma[at] for at in (0, 1, 8, 9)) / 4, LEAST_ROUNDING)


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 257)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _too_large(limit: str) -> InputError:
    return InputError(
        f"The image is over the limit of {limit}. Crop it to the board.",
        f"图片超过了 {limit} 的上限。请裁剪到只剩棋盘。",
    )
