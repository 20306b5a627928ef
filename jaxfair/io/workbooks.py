"""Excel and OpenDocument workbooks. A sheet is read as the TSV file that it would be saved as."""

import io
from pathlib import Path
from typing import Any

import python_calamine as calamine

from jaxfair.errors import UserError, require
from jaxfair.io.columns import Hints
from jaxfair.io.decode import PathLike, read_bytes
from jaxfair.io.delimited import Layout, layout_under


def _quoted(cell: Any) -> str:
    is_whole = isinstance(cell, float) and cell.is_integer()
    return '"' + str(int(cell) if is_whole else cell).replace('"', '""') + '"'


def _lines(book: calamine.CalamineWorkbook, name: str, has_merges: bool) -> list[str]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
    rows, (top, left) = sheet.to_python(), sheet.start or (0, 0)
    for (first, column), (last, _) in sheet.merged_cell_ranges if has_merges else ():
        if first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:  # It labels each of its rows.
                row[column - left] = rows[first - top][column - left]
    text = "\n".join("\t".join(map(_quoted, row)) for row in rows)
    return text.replace("\r\n", "\n").split("\n") if rows else []


def read_sheet(path: PathLike, hints: Hints) -> tuple[list[str], Layout]:
    """The lines and the layout of the only filled sheet, or of the only one with a usual header."""
    # calamine cannot read the merged cells of OpenDocument.
    has_merges = ".ods" not in Path(str(path).lower()).suffixes
    try:
        book = calamine.load_workbook(io.BytesIO(read_bytes(path)))
        sheets = {
            sheet.name: _lines(book, sheet.name, has_merges)
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        }
    except calamine.CalamineError as error:
        raise UserError(f"{path} cannot be read as a workbook ({error}); save it again") from None
    layouts = {name: layout_under(lines, hints, "\t") for name, lines in sheets.items() if lines}
    names = [name for name in layouts if layouts[name].header.recognised] or list(layouts)
    require(names, f"{path} has no sheet with anything in it")
    require(len(names) == 1, f"{path} has the sheets {', '.join(names)}; save each as a file")
    return sheets[names[0]], layouts[names[0]]
