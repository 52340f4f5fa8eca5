"""The mathematics: from a validated problem to a proven optimum. `solver.py` is the place to start."""
