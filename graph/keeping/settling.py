"""The end of a command: sealing what it wrote, and saying what it had to keep aside."""

from typing import Any

from ..progress import log
from ..transaction import Transaction
from .returning import drop_unused_anchors, return_shared

SEALED_AT_ONCE = 2_000_000  # characters of text
UNSEALED = """
CALL () {
  MATCH (source:Source) WHERE source:Loregraph AND source.id STARTS WITH $prefix
    AND source.loregraph_stage <> 'changing'
  MATCH (node:Record {loregraph_source: source.id}) WHERE none(label IN labels(node) WHERE label IN $internal)
  RETURN node
  UNION ALL
  MATCH (node:%s) RETURN node
}
WITH node WHERE node:Loregraph AND node.loregraph_seal IS NULL
RETURN node.id AS id, 1000 + coalesce(size(toStringOrNull(node.text)), 0) AS size"""
HELD = "MATCH (holder:KeptAside) WHERE holder.loregraph_key IN $keys RETURN holder.loregraph_shown AS shown"
NAMED_IN_NOTICE = 3


def unsealed(transaction: Transaction, corpus: str | None) -> list[dict[str, Any]]:
    """The `id` and `size` of each shared node without a seal, and of such records in a corpus or in all."""
    labels = transaction.shape.labels.values()
    return transaction.run(
        UNSEALED % "|".join(label.name for label in labels if label.sealed),
        prefix="source:" if corpus is None else f"source:{corpus}/",
        internal=[label.name for label in labels if label.internal],
    )


def settle(transaction: Transaction) -> None:
    """Return additions to shared nodes and links. Records and parts got theirs when they were written."""
    return_shared(transaction)
    drop_unused_anchors(transaction)
    transaction.holds_notes = True


def still_aside(transaction: Transaction) -> list[str]:
    """The names of the nodes and links whose additions this command put aside and could not return."""
    keys = list(transaction.memory.put_aside)
    return sorted(row["shown"] for row in transaction.run(HELD, keys=keys)) if keys else []


def tell_aside(shown: list[str]) -> None:
    if shown:
        more = len(shown) - NAMED_IN_NOTICE
        log.warning(
            "These are gone, or can no longer be told from others: %s%s. What you had added is kept aside. "
            "`loregraph aside` lists all that is kept aside, and `loregraph aside --drop` deletes it.",
            "; ".join(shown[:NAMED_IN_NOTICE]),
            f" and {more:,} more" * (more > 0),
        )
