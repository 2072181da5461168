"""Graph queries and Python scoring, with one package for each system."""
