"""Guests by SSH: one process, and one screen or line session for each connection."""

import warnings

with warnings.catch_warnings():
    # It warns of old ciphers, which Fracas does not offer. Every module here finds it already imported.
    warnings.simplefilter("ignore")
    import asyncssh as asyncssh
