"""Tables as people save them: CSV with any usual separator, or `.xlsx`."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from chanson_author._files import FORMULA_STARTS
from chanson_author.errors import InputError
from chanson_author.text.decoding import MAX_FILE_BYTES, decode, read_bytes

Headers = Mapping[str, Collection[str]]
"""For each column's name, the other headers that mean it, in lower case and without accents."""

_SEPARATORS = ",;\t"
_ROWS_ABOVE_HEADER = 20


@dataclass(frozen=True)
class Row:
    """One row's cells by column name. `number` is the row as a spreadsheet counts it."""

    number: int
    cells: Mapping[str, str]
    fault: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_table(path: str | Path, headers: Headers, *, required: Collection[str]) -> list[Row]:
    """The rows under the first header that names every required column."""
    rows = find_table(read_bytes(path), str(path), headers, required=required)
    if rows is None:
        wanted = " and ".join(f"'{column}'" for column in required)
        raise InputError(f"{path} has no header row with {wanted}.")
    return rows


def find_table(
    data: bytes, name: str, headers: Headers, *, required: Collection[str]
) -> list[Row] | None:
    """As `read_table` for bytes, but None if no such header is found."""
    best: tuple[list[str | None], int, Iterator[list[str]]] | None = None
    for grid in grids_of(data, name):
        for number, cells in enumerate(islice(grid, _ROWS_ABOVE_HEADER), start=1):
            columns = [_column_named(cell, headers) for cell in cells]
            if set(required) <= set(columns):
                if best is None or len(columns) > len(best[0]):
                    best = columns, number, grid
                break
    if best is None:
        return None
    columns, header_number, grid = best
    return [
        _row(number, cells, columns)
        for number, cells in enumerate(grid, start=header_number + 1)
        if any(cell.strip() for cell in cells)
    ]


def _row(number: int, cells: list[str], columns: list[str | None]) -> Row:
    named: dict[str, str] = {}
    for column, cell in zip(columns, cells, strict=False):
        if column:
            named.setdefault(column, _unescaped(cell.strip()))
    overflows = any(cell.strip() for cell in cells[len(columns) :])
    fault = "it has more cells than the header; put quotes around text that holds the separator"
    return Row(number, named, fault if overflows else "")


def _unescaped(cell: str) -> str:
    is_escaped = cell.startswith("'") and cell.lstrip("' ").startswith(FORMULA_STARTS)
    return cell[1:] if is_escaped else cell


def _column_named(cell: str, headers: Headers) -> str | None:
    plain = unicodedata.normalize("NFKD", cell[:80]).encode("ascii", "ignore").decode().lower()
    plain = re.sub(r"[\s_-]+", " ", plain).strip()
    return next((name for name, others in headers.items() if plain in (name, *others)), None)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook" in data


def grids_of(data: bytes, name: str) -> Iterator[Iterator[list[str]]]:
    """Each way to read the file as rows: a workbook's sheets, or text split by each separator."""
    if is_workbook(data):
        yield from map(iter, _sheets(data, name))
        return
    text = decode(data, name)
    for separator in _SEPARATORS:
        yield _split(text, separator, name)


def _split(text: str, separator: str, name: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    try:
        yield from reader
    except csv.Error as error:
        raise InputError(
            f"{name}, line {reader.line_num}: {error}. Is a quote left open?"
        ) from error


def _sheets(data: bytes, name: str) -> list[list[list[str]]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= MAX_FILE_BYTES:
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                [[_cell_text(value) for value in row] for row in sheet.iter_rows(values_only=True)]
                for sheet in workbook.worksheets
            ]
    except Exception as error:  # openpyxl lets its parsers' errors through, of every kind.
        raise InputError(f"{name} is a damaged workbook: {error}.") from error
    raise InputError(f"{name} is too large: the limit is {MAX_FILE_BYTES // 2**20} MB, unzipped.")


def _cell_text(value: object) -> str:
    return "" if value is None else unicodedata.normalize("NFC", str(value)).replace("_x000D_", "")
