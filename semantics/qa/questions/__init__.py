"""A question, read as a frame with a gap."""
