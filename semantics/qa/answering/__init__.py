"""Questions put to the stored facts."""
