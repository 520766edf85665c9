"""Word sense classifiers, supervised and bootstrapped."""
