"""Practice: its page, its pools of winnable deals, and what it may ask of the solvers."""
