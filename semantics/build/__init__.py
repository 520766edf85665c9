"""Compile the lexicon and train the weights. Nothing here is needed to analyse text."""
