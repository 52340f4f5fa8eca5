"""SMO step by step, as the page shows it."""
