"""Text: users' own, and ours in the reader's language."""
