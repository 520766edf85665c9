"""How the work is run: batches, worker processes, compiled kernels and tables."""
