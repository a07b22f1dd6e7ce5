"""Turns a PDF's page into a PNG, without Pillow, which does not run in a browser."""

import struct
import zlib


def picture(pdf: bytes, scale: float) -> bytes:
    """The first page, at `scale` pixels to a point. PDFium must not be called from two threads."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        bitmap = document[0].render(scale=scale, rev_byteorder=True)
        pixels = bytes(bitmap.buffer)
    # Each row starts with the number of its filter, and 0 is none.
    rows = b"".join(b"\0" + pixels[at : at + 3 * bitmap.width] for at in range(0, len(pixels), bitmap.stride))
    eight_bit_rgb = struct.pack(">IIBBBBB", bitmap.width, bitmap.height, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + eight_bit_rgb, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
