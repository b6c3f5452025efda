"""The live table: the one writer of a fight."""
