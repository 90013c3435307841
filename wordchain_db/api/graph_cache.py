"""What one open database remembers from question to question."""

from wordchain_db.chains.neighbours import WordGraph
from wordchain_db.store import catalog
from wordchain_db.store.connection import Store
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import Moves

MOST_BYTES = 100_000_000
MOST_DICTIONARIES = 16


class GraphCache:
    """Look-ups and neighbours for each dictionary, kept until its words change or they grow too large."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._remembered: dict[str, tuple[Lookups, dict[Moves, WordGraph]]] = {}

    def graph(self, name: str, moves: Moves) -> WordGraph:
        """The dictionary as it is in the current transaction."""
        record = catalog.require(self.store, name)
        if len(self._remembered) > MOST_DICTIONARIES or self._estimated_bytes() > MOST_BYTES:
            self._remembered.clear()
        if name not in self._remembered or self._remembered[name][0].record != record:
            self._remembered[name] = Lookups(self.store, record), {}
        lookups, graphs = self._remembered[name]
        return graphs.setdefault(moves, WordGraph(lookups, moves))

    def _estimated_bytes(self) -> int:
        return sum(
            200 * len(lookups.matches) + 300 * len(lookups.ranks) + sum(graph.bytes for graph in graphs.values())
            for lookups, graphs in self._remembered.values()
        )
