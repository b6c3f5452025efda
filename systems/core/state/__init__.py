"""A fight at one moment, and what has happened in it. All of it is plain data."""
