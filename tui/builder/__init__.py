"""Preparing an encounter: the builder's screens, and what `fracas check` prints."""
