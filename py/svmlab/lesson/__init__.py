"""The derivation as data: every step's argument, and the same step in the reader's own numbers."""
