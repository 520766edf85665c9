"""N-gram models, and language identification with them."""
