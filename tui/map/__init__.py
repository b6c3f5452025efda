"""The map of a fight: laid out from its links, and drawn as boxes or told in words."""
