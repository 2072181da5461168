"""Authorship, profiling and sentiment."""

from .system import Style

SYSTEM = Style

__all__ = ["SYSTEM", "Style"]
