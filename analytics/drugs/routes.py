"""From a drug that was asked about to what a sentence may name: its ingredients, brands and classes."""

from collections.abc import Collection
from dataclasses import dataclass

from ...graph import Store
from ...queries import cypher
from .stored import StoredDrug

FARTHEST_CLASS = 3  # classes of classes, where a table or a user gives every step
SOURCES = {
    "given": "a label or table",
    "curated": "a correction",
    "wordnet": "WordNet",
    "text": "a loaded text",
    "title": "a document's title",
}


@dataclass(frozen=True, slots=True)
class Step:
    """A link from a drug to `other`, whose `role` is ingredient, brand or class."""

    other: StoredDrug
    role: str
    method: str

    @property
    def is_inferred(self) -> bool:
        """WordNet lists its trade names outright, but its classes are matched to the texts' by name alone."""
        return self.method in ("text", "title") or (self.method == "wordnet" and self.role == "class")

    def words(self, name: str) -> str:
        other = self.other.name
        said = {"ingredient": f"{name} contains {other}", "brand": f"{other} contains {name}"}
        source = SOURCES.get(self.method, SOURCES["curated"])
        return f"{said.get(self.role, f'{name} is in the class {other}')}, says {source}"


@dataclass(frozen=True, slots=True)
class Route:
    """A chain of links that ends at `drug`. `substance` is the drug asked about, or its ingredient."""

    drug: StoredDrug
    substance: StoredDrug
    steps: tuple[Step, ...] = ()
    via: tuple[str, ...] = ()

    @property
    def is_class(self) -> bool:
        return any(step.role == "class" for step in self.steps)

    @property
    def is_inferred(self) -> bool:
        return any(step.is_inferred for step in self.steps)

    def allows(self, step: Step) -> bool:
        """Whether the route may go on by this step.

        A route to a class has at most one inferred step and passes through no brand of the drug. A route to a
        class of a class has no inferred step.
        """
        if step.role != "class":
            return not self.is_class
        if any(taken.role == "brand" for taken in self.steps):
            return False
        if self.is_class:
            return not (self.is_inferred or step.is_inferred)
        return not (self.is_inferred and step.is_inferred)

    def then(self, step: Step) -> "Route":
        substance = step.other if step.role == "ingredient" else self.substance
        return Route(step.other, substance, (*self.steps, step), (*self.via, step.words(self.drug.name)))


class Routes:
    """The routes from some drugs, along the links that are in the graph, including a user's own."""

    def __init__(self, store: Store, drugs: Collection[StoredDrug]) -> None:
        self._store = store
        self._steps: dict[str, list[Step]] = {}
        self._routes = {drug.id: {drug.id: Route(drug, drug)} for drug in drugs}
        # An ingredient may be a salt that contains its moiety in turn.
        for role in ("ingredient", "ingredient", "brand", *["class"] * FARTHEST_CLASS):
            self._extend(role)

    def ids(self) -> list[str]:
        return sorted({id for routes in self._routes.values() for id in routes})

    def of(self, drug: StoredDrug) -> list[Route]:
        return list(self._routes[drug.id].values())

    def substances(self, drug: StoredDrug) -> list[StoredDrug]:
        """The ingredients of a brand, or else the drug itself."""
        held = [route.drug for route in self.of(drug) if route.drug == route.substance]
        plain = [one for one in held if not any(step.role == "ingredient" for step in self._steps[one.id])]
        return plain or [drug]

    def _extend(self, role: str) -> None:
        new = [id for id in self.ids() if id not in self._steps]
        self._steps |= {id: [] for id in new}
        for row in self._store.read(cypher("drugs/_relatives"), ids=new) if new else ():
            self._steps[row["id"]].append(Step(StoredDrug(*row["other"]), row["role"], row["method"]))
        for routes in self._routes.values():
            longer = [
                route.then(step)
                for id, route in routes.items()
                for step in self._steps[id]
                if step.role == role and route.allows(step)
            ]
            for route in sorted(longer, key=lambda route: route.is_inferred):
                routes.setdefault(route.drug.id, route)
