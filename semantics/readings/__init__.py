"""The stages joined: segments in, sentences with ranked readings out."""
