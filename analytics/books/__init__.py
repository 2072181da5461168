"""Recommending books and films by plot, place and time, and finding where and when a work is set."""
