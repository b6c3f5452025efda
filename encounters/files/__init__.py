"""Encounter files: finding, reading and checking them."""
