"""English: a trained scorer, and roles from position, prepositions and animacy."""
