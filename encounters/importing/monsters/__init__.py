"""From a stat block's English to a sheet: what can be played becomes data, and the rest is kept as text."""
