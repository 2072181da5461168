"""Typed character n-grams, and the classifiers over them."""
