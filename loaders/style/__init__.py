"""Labelled texts: folders, tables and the public corpora's layouts."""
