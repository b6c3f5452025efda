"""Saves: the file, its records, and the history of steps that it holds."""
