"""Attempts: ranked play on the server, from the start through each move and hint to the end."""
