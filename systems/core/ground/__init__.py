"""Where people stand: a map of named zones, and the questions that rules ask of it."""
