"""XLSX workbooks, in and out. openpyxl is slow to import, so it is imported only when one is met."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from typing import Any

from referee.rulings import Fault, Refusal

MOST_UNPACKED = 128 * 1024 * 1024
# Empty ones count too: a few bytes can name a cell a million rows down.
MOST_CELLS = 5_000_000
MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Zip (xlsx, ods, Numbers), and the container of xls.
_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# What stands for the cells of a row that has a line through it.
STRUCK_OUT = "ملغاة"
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def is_workbook(data: bytes) -> bool:
    return data.startswith(_OPENINGS)


def read_workbook(data: bytes) -> list[tuple[str, list[list[str]]]]:
    """Each visible tab's name and rows. A formula gives its stored value, or its own text if it has none."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            # Python unpacks no more of a part than its stated size.
            if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED:
                raise _too_large()
            has_formulas = any(_FORMULA.search(packed.read(name)) for name in packed.namelist() if "sheets/" in name)
            tabs = list(_tabs(data, stored_values=True))
            if has_formulas:
                for (_, rows), (_, formulas) in zip(tabs, _tabs(data, stored_values=False), strict=True):
                    rows[:] = map(_with_formulas, rows, formulas)
    except Refusal:
        raise
    except Exception:  # A damaged workbook can make openpyxl raise anything.
        raise Refusal(Fault("csv_workbook")) from None
    return [(name, [[cell or "" for cell in row] for row in rows]) for name, rows in tabs]


def _too_large() -> Refusal:
    return Refusal(Fault("workbook_too_large", values={"most": MOST_UNPACKED // 1024**2, "cells": MOST_CELLS}))


def _with_formulas(values: list[str | None], formulas: list[str | None]) -> list[str | None]:
    return [formula if value is None else value for value, formula in zip(values, formulas, strict=True)]


def _tabs(data: bytes, stored_values: bool) -> Iterator[tuple[str, list[list[str | None]]]]:
    from openpyxl import load_workbook

    book, cells = load_workbook(io.BytesIO(data), read_only=True, data_only=stored_values, keep_links=False), 0
    for tab in book.worksheets:
        if tab.sheet_state != "visible":
            continue
        # Some programs state a wrong size, and the rows beyond it would be lost.
        tab.reset_dimensions()
        rows = []
        for row in tab.iter_rows():
            cells += len(row) + 1
            if cells > MOST_CELLS:
                raise _too_large()
            is_struck_out = all(cell.font.strike for cell in row if cell.value is not None)
            rows.append([_text(cell) and STRUCK_OUT if is_struck_out else _text(cell) for cell in row])
        yield tab.title, rows


def _text(cell: Any) -> str | None:
    value = cell.value
    if value is None:
        # A formula whose stored value is empty text.
        return "" if cell.data_type == "str" else None
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else str(value)


def write_workbook(name: str, rows: Iterable[tuple[Sequence[Any], bool]], widths: Sequence[int], rtl: bool) -> bytes:
    """One tab. Each row comes with whether it is bold."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, heavy = Workbook(write_only=True), Font(bold=True)
    tab = book.create_sheet(name)
    tab.sheet_view.rightToLeft = rtl
    for at, width in enumerate(widths, 1):
        tab.column_dimensions[get_column_letter(at)].width = width

    def cell_of(value: Any, bold: bool) -> Any:
        cell = WriteOnlyCell(tab, _NOT_XML.sub("", value) if isinstance(value, str) else value)
        if isinstance(value, str):
            # Otherwise a name that begins with "=" is written as a formula.
            cell.data_type = "s"
        if bold:
            cell.font = heavy
        return cell

    for values, bold in rows:
        tab.append([None if value == "" else cell_of(value, bold) for value in values])
    book.save(out := io.BytesIO())
    return out.getvalue()
