"""Players: guests, accounts, names, sessions and tokens, and all that is theirs."""
