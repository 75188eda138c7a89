"""Writing a user's table back with columns added, and every other cell as it was."""

from lexspace.io.sheets.extend import Decimal, check_sheet_output, write_with_columns

__all__ = ["Decimal", "check_sheet_output", "write_with_columns"]
