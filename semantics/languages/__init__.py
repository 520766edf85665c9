"""What each language supplies to the stages, and which language a sentence is in."""
