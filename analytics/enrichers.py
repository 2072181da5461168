"""What an enricher is: it reads stored works of any kind, and writes the facts that it infers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from ..graph import Store, Transaction, Writer
from ..queries import cypher
from .text.encoder import EncoderModel

Input = TypeVar("Input")
Output = TypeVar("Output")


@dataclass(frozen=True, slots=True)
class WorkText:
    """The title and text of a work.

    `language` is None if the source does not state it. `dialogue` is true if the text is all speech, and
    `whole` if it is the novel or play itself rather than a summary.
    """

    title: str
    text: str
    language: str | None = None
    dialogue: bool = False
    whole: bool = False


class Enricher(ABC, Generic[Input, Output]):
    """An enricher at work on one corpus. Making one must be quick, and load no model.

    Each relationship that it writes carries its name in the property `loregraph`.
    """

    name: ClassVar[str]
    version: ClassVar[int]  # raise it when the same work would give other facts
    needs: ClassVar[tuple[str, ...]] = ()  # the enrichers whose facts it reads, which therefore run first
    # Enrichers that read its facts where a work has any. They run after it, and again after it has written.
    precedes: ClassVar[tuple[str, ...]] = ()
    writes: ClassVar[tuple[str, ...]]  # types of relationship, and properties such as `Work.plot`
    serves_search: ClassVar[bool] = False  # whether `loregraph search` ranks works by its facts
    batch_size: ClassVar[int] = 100  # a few seconds of work, which is all that Ctrl-C waits for
    batch_characters: ClassVar[int] = 3_000_000  # long works come in smaller batches
    parallel: ClassVar[bool] = False  # whether `analyser` is worth a thread on each core

    def __init__(self, store: Store, corpus: str, options: Mapping[str, Any], encoder: EncoderModel) -> None:
        self.store = store
        self.corpus = corpus
        self.options = options
        self.encoder = encoder

    @classmethod
    def stamp_property(cls) -> str:
        """The property in which a work records which version of this enricher has read which text."""
        return f"loregraph_read_{cls.name}"

    def models(self) -> object:
        """What else decides its facts, such as the encoder or a trained model, in JSON's types.

        When this changes, every work is out of date. It raises NotFoundError if the store lacks something.
        """
        return None

    @abstractmethod
    def read(self, ids: list[str]) -> Mapping[str, Input]:
        """What it needs of these works, as dataclasses or JSON's types. Their hash goes into the stamp."""

    @abstractmethod
    def analyser(self) -> Callable[[list[Input]], Sequence[Output]]:
        """The slow part, as a pure function of a batch that can be pickled, so that Spark can run it."""

    def setup(self, writer: Writer) -> None:
        """Make indexes and vector spaces, before the first batch."""

    @abstractmethod
    def write(self, transaction: Transaction, found: Mapping[str, Output]) -> None:
        """Write what was found in each work. What an earlier run wrote has been cleared."""

    @classmethod
    def clear(cls, transaction: Transaction, ids: list[str]) -> None:
        """Delete what it wrote: by default its properties, and its relationships from these works."""
        properties = [name.removeprefix("Work.") for name in cls.writes if name.startswith("Work.")]
        transaction.run(
            cypher("works/_clear_inferred"), ids=ids, name=cls.name, nulls=dict.fromkeys(properties)
        )

    def finish(self, writer: Writer) -> None:
        """Update what depends on many works. It runs even if no work was read, so a killed run resumes."""


class TextEnricher(Enricher[WorkText, Output]):
    """An enricher that needs only a work's title and text."""

    def read(self, ids: list[str]) -> dict[str, WorkText]:
        return {row.pop("id"): WorkText(**row) for row in self.store.read(cypher("works/_texts"), ids=ids)}


AnyEnricher = Enricher[Any, Any]
