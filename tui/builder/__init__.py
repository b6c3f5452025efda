"""Preparing an encounter: the builder's screen, its panels, and the changes that they make."""
