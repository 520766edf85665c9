"""Learn the evidence for word senses, and how much each kind of it counts."""
