"""Search, par, advice and difficulty. `verdicts` and `measured_figures` load no numba."""
