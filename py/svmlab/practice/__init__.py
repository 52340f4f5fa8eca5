"""Exercises, the checking of a student's answers, and the game of beating the solver."""
