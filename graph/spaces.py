"""Vector spaces. Each is one property of one label, and records the model that fills it."""

from dataclasses import dataclass

from .errors import StoreError
from .state import State
from .writer import STORE, Writer


@dataclass(frozen=True, slots=True)
class Space:
    label: str
    property: str
    model: str
    dimensions: int
    indexed: bool = True

    def entry(self) -> str:
        """The property of the store's node that holds `description`."""
        return f"space_{self.label}.{self.property}"

    def description(self) -> list[str]:
        return [self.model, str(self.dimensions)]

    def index(self) -> str:
        """The name of its vector index, such as `loregraph_work_plot`."""
        return f"loregraph_{self.label}_{self.property}".lower()

    def check(self, state: State) -> bool:
        """Whether the store has this space. One that another model filled is an error."""
        stored = state.properties.get(self.entry())
        if stored not in (None, self.description()):
            raise StoreError(
                f"The store's {self.label}.{self.property} vectors come from {stored[0]}, and cannot be "
                f"mixed with those of {self.model}. Run `loregraph enrich` to make them anew."
            )
        return stored is not None


def ensure_space(writer: Writer, space: Space, *companions: str) -> bool:
    """Record and index `space`, before its vectors are written, and say whether it is new.

    Another model's vectors are removed first, along with the properties in `companions`.
    """
    stored = writer.store.state().properties.get(space.entry())
    if stored == space.description():
        return False
    if stored:
        writer.repeat(
            f"MATCH (n:{space.label}) WHERE n:Loregraph "
            f"AND n.{space.property} IS :: LIST<FLOAT NOT NULL> NOT NULL WITH n LIMIT 5000 SET n += $nulls",
            nulls=dict.fromkeys((space.property, *companions)),
        )
        writer.run(f"{STORE} SET store += $entry", entry={space.entry(): None})
    writer.change_index(f"DROP INDEX {space.index()} IF EXISTS")
    if space.indexed:  # Quantization, the default, loses a seventh of the true top ten.
        writer.change_index(
            f"CREATE VECTOR INDEX {space.index()} FOR (n:{space.label}) ON n.{space.property} "
            f"OPTIONS {{indexConfig: {{`vector.dimensions`: {space.dimensions}, "
            "`vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}}"
        )
    writer.run(f"{STORE} SET store += $entry", entry={space.entry(): space.description()})
    return True
