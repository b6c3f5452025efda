"""A fight as a thing one keeps, shares and studies. Nothing here draws on a screen."""
