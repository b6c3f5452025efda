"""A table of fighters, for any game, as English and French spreadsheets save it."""
