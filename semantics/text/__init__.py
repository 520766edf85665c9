"""Text to sentences and tokens, with offsets into the text as typed."""
