"""The rules of each game, and the engine that they share. No screen, no clock, no files but its own tables."""
