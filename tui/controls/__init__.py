"""Textual's widgets, as the screens around the fight use them. Their looks are in `fracas.tcss`."""
