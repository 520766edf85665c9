"""Names, dates and amounts: each as a whole span, with its kind and its value."""
