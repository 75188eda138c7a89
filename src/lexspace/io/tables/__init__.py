"""The one table reader: edge lists, norms, word pairs and sheets, as text or as a workbook.

Every cell stays text, so `nan`, `007` and `5"` are unchanged. Rows are streamed in blocks.
"""

from lexspace.io.tables.delimited import Dialect
from lexspace.io.tables.opening import frame_table, open_table
from lexspace.io.tables.sheet import Column, Sheet

__all__ = ["Column", "Dialect", "Sheet", "frame_table", "open_table"]
