"""A table with guests: their seats, credentials and talk. How they connect is no concern of this package."""
