"""Dijkstra's search serves when steps differ in cost."""

from collections.abc import Callable
from heapq import heappop, heappush

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message
from wordchain_db.search.walk import Graph


def cheapest_path(graph: Graph, start: str, goal: str, cost: Callable[[str, str], float]) -> list[str] | None:
    """Return the path of least cost; among equals the shortest, and then the first in order."""
    frontier: list[tuple[float, int, list[str], str]] = [(0, 0, [], start)]
    offered: dict[str, float] = {}
    settled: set[str] = set()
    while frontier:
        total, steps, before, node = heappop(frontier)
        if node in settled:
            continue
        settled.add(node)
        path = [*before, node]
        if node == goal:
            return path
        for other in graph.neighbours(node):
            if other in settled:
                continue
            price = cost(node, other)
            if not price >= 0:
                rule = "A step must cost 0 or more, but {node} to {other} costs {price}."
                raise BadRequest(Message(rule, node=node, other=other, price=price))
            if other not in offered or total + price <= offered[other]:
                offered[other] = total + price
                heappush(frontier, (total + price, steps + 1, path, other))
    return None
