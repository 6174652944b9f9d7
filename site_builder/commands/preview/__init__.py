"""`tokenlore serve`: the site on loopback, rebuilt on every save."""
