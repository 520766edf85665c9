"""Scores on standard files. A task turns each gold sentence into `Marks`; a `Report` sums them."""
