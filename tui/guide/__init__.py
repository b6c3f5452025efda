"""The guided fight: an ordinary fight, with a pane that says what to try next."""
