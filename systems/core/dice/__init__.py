"""Dice: how they are written, thrown, reported and counted."""
