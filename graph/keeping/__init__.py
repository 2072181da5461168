"""Keeping what users have added to Loregraph's nodes and links, while those are rewritten or deleted.

docs/architecture.md describes the method. The modules use these terms:

- record: one loaded item, such as a book or a play. Its parts are nodes such as scenes and speeches.
- family: a record with all its parts and their links.
- shared node: a node that belongs to no record, such as an author or a place.
- mark: a link's property `loregraph`, which says what wrote it. It is "given" for a load, and otherwise
  mostly the name of an enricher. A user's own links have none.
- seal: the checksums of the values that Loregraph wrote in a family. Any other value is the user's.
- likeness: a fingerprint of a node, by which it is found again after its file was edited.
- holder: a `:KeptAside` node, which keeps a user's additions while their node is gone.
- anchor: an `:Anchor` node, which corrections and holders refer to while their node is gone.
- note: a property that a user has put on one of Loregraph's links.
"""
