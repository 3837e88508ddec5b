"""Tables as people save them: CSV with any usual separator, or `.xlsx`."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from chanson_author._files import FORMULA_STARTS
from chanson_author.errors import InputError
from chanson_author.text.decoding import MAX_FILE_BYTES, decode

Headers = Mapping[str, Collection[str]]
"""For each column's name, the other headers that mean it, in lower case and without accents."""

MAX_ROWS = 3_100_000
MAX_LINE_CHARACTERS = 500_000

_SEPARATORS = ",;\t"
_ROWS_ABOVE_HEADER = 20
_HEADER_CELLS = 1000
_SAMPLE = 65536


@dataclass(frozen=True)
class Row:
    """One row's cells by column name. `number` is the row as a spreadsheet counts it."""

    number: int
    cells: Mapping[str, str]
    fault: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Table:
    """A whole table. `columns` has our name, or None, for each cell of the header."""

    above: list[list[str]]
    header: list[str]
    columns: list[str | None]
    body: list[list[str]]
    first_number: int

    def rows(self) -> list[Row]:
        """The rows under the header that are not empty."""
        return [
            _row(number, cells, self.columns)
            for number, cells in enumerate(self.body, start=self.first_number)
            if any(cell.strip() for cell in cells)
        ]


def find_table(
    data: bytes, name: str, headers: Headers, *, required: Collection[str]
) -> Table | None:
    """The table in these bytes, or None if no row near the top names every required column."""
    found = []
    for read in _grids(data, name):
        with suppress(InputError):  # Read with the wrong separator, quotes make no sense.
            for index, cells in enumerate(islice(read(), _ROWS_ABOVE_HEADER)):
                named = {column_named(cell, headers) for cell in cells[:_HEADER_CELLS]} - {None}
                if set(required) <= named:
                    # A title may be the very word "Paroles": the header names more columns.
                    found.append(((len(named), -index, len(cells)), index, read))
    if not found:
        return None
    _, index, read = max(found, key=lambda reading: reading[0])
    grid = read()
    *above, header = islice(grid, index + 1)
    columns = [column_named(cell, headers) for cell in header]
    body = [[_unescaped(cell) for cell in cells] for cells in grid]
    return Table(above, header, columns, body, first_number=index + 2)


def looks_like_table(text: str, headers: Headers, column: str) -> bool:
    """Whether a line near the top is a header with this column, and can't be a line of prose."""
    for line in text[:_SAMPLE].split("\n")[:_ROWS_ABOVE_HEADER]:
        named = {column_named(cell.strip(' "'), headers) for cell in re.split("[,;\t]", line)}
        is_tight = None in named and not re.search("[,;] |[,;\t]$|^\t", line)
        if column in named and (len(named - {None}) > 1 or is_tight or line.strip('"') == column):
            return True
    return False


def split_lines(data: bytes, name: str) -> Iterator[list[str]]:
    """The cells of each line of a list that has no header. Lines from `#` are left whole."""
    if is_workbook(data):
        yield from next(iter(_sheets(data, name)), ())
        return
    text = decode(data, name)
    # Only a line's first separator counts: the others may belong to a clue or a score.
    firsts = Counter(re.findall(r"(?m)^(?!#)[^,;\t\n]*([,;\t])", text[:_SAMPLE]))
    separator = max(";\t,", key=firsts.__getitem__) if firsts else ","
    for line in text.split("\n"):
        if line.startswith("#"):
            yield [line]
        elif '"' in line and line.count('"') % 2 == 0:
            yield next(_split([line], separator, name))
        else:
            # Between commas, a second comma belongs to the score or the clue.
            yield line.split(separator, 1 if separator == "," else -1)


def _row(number: int, cells: list[str], columns: list[str | None]) -> Row:
    named: dict[str, str] = {}
    for column, cell in zip(columns, cells, strict=False):
        if column:
            named.setdefault(column, cell.strip())
    overflows = any(cell.strip() for cell in cells[len(columns) :])
    fault = "it has more cells than the header; put quotes around text that holds the separator"
    return Row(number, named, fault if overflows else "")


def _unescaped(cell: str) -> str:
    is_escaped = cell.startswith("'") and cell.lstrip("' ").startswith(FORMULA_STARTS)
    return cell[1:] if is_escaped else cell


def column_named(cell: str, headers: Headers) -> str | None:
    plain = unicodedata.normalize("NFKD", cell[:80]).encode("ascii", "ignore").decode().lower()
    plain = re.sub(r"[\s_-]+", " ", plain).strip(" :")
    return next((name for name, others in headers.items() if plain in (name, *others)), None)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook" in data


def _grids(data: bytes, name: str) -> list[Callable[[], Iterator[list[str]]]]:
    """Each way to read the file as rows: a workbook's sheets, or text split by each separator."""
    if is_workbook(data):
        return [sheet.__iter__ for sheet in _sheets(data, name)]
    text = decode(data, name)
    if text.count("\n") > MAX_ROWS:
        raise InputError(f"{name} has too many lines: the limit is {MAX_ROWS:,}.")
    lines = io.StringIO(text).readlines()
    if max(map(len, lines), default=0) > MAX_LINE_CHARACTERS:
        raise InputError(f"{name} has a line over the limit of {MAX_LINE_CHARACTERS:,} characters.")
    return [partial(_split, lines, separator, name) for separator in _SEPARATORS]


def _split(lines: list[str], separator: str, name: str) -> Iterator[list[str]]:
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": separator != "\t"}
    reader = csv.reader(lines, strict=True, **dialect)
    while (start := reader.line_num) < len(lines):
        try:
            yield next(reader)
        except csv.Error as error:
            # Text after a closing quote is harmless; a quote left open swallows the next rows.
            record = "".join(lines[start : reader.line_num])
            if "expected after" not in str(error) or not _only_closes_early(record, separator):
                raise InputError(
                    f"{name}, line {start + 1}: a quote is left open, or a cell is too long."
                ) from error
            yield next(csv.reader([record], **dialect))


def _only_closes_early(record: str, separator: str) -> bool:
    """Whether a record is one line, or its only fault is spaces after a closing quote."""
    is_one_line = record.rstrip("\n").count("\n") == 0
    return is_one_line or re.search(rf'" +(?:{separator}[^"]*)?$', record) is not None


def _sheets(data: bytes, name: str) -> list[list[list[str]]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= MAX_FILE_BYTES:
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [_sheet_rows(sheet) for sheet in workbook.worksheets]
    except Exception as error:  # openpyxl lets its parsers' errors through, of every kind.
        raise InputError(f"{name} is a damaged workbook: {error}.") from error
    raise InputError(f"{name} is too large: the limit is {MAX_FILE_BYTES // 2**20} MB, unzipped.")


def _sheet_rows(sheet: Any) -> list[list[str]]:
    # A sheet's stated size may leave rows out, or pad it to billions of cells.
    sheet.reset_dimensions()
    rows = []
    for values in islice(sheet.iter_rows(values_only=True), MAX_ROWS):
        filled = [index for index, value in enumerate(values) if value is not None]
        rows.append([_cell_text(value) for value in values[: filled[-1] + 1]] if filled else [])
    return rows


def _cell_text(value: object) -> str:
    return "" if value is None else unicodedata.normalize("NFC", str(value)).replace("_x000D_", "")
