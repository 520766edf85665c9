"""One reader for each public format, shared by the build, the evaluation and the methods."""
