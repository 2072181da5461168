"""The characters of prose: who they are, and who says what to whom."""
