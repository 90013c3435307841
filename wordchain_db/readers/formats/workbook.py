"""Workbooks in xlsx, xls and ods."""

import io

from wordchain_db.readers import limits
from wordchain_db.readers.source import ZIP, refusing_broken
from wordchain_db.readers.table import Table, in_blocks

SIGNS = *ZIP, b"\xd0\xcf\x11\xe0"


def sheets(data: bytes) -> list[Table]:
    """A table for each sheet that is not hidden."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    tables = []
    with refusing_broken("spreadsheet"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in (sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(name)
            limits.require_within(sheet.total_height * sheet.total_width, limits.MOST_LINES, "cells in a sheet")
            rows = (list(map(_as_typed, row)) for row in sheet.to_python(skip_empty_area=False))
            tables.append(Table("a workbook", in_blocks(rows), name=name, spreadsheet=True))
    return tables


def _as_typed(value: object) -> str:
    """A spreadsheet turns the word true into a boolean, and 3 into 3.0."""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.9e}"
    return str(value).lower() if isinstance(value, bool) else str(value)
