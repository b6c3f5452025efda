"""A fight as players would tell it: how the odds swung, on which blows, and whose dice were kind."""
