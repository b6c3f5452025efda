"""Bring in the creatures and tables that a GM keeps in other tools."""
