"""The story of a fight, laid out: as Markdown, as a web page, and on the screen."""
