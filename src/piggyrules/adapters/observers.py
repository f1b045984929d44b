"""What a seat knows of an OpenSpiel state, as text and as a tensor."""

import json
from typing import Any

import numpy as np
from attrs import evolve

import piggyrules as pr
from piggyrules.adapters.trees import Node, Tree


class Observer:
    """OpenSpiel calls ``string_from`` and ``set_from``, and then reads ``tensor`` or ``dict``."""

    def __init__(self, tree: Tree, private: bool) -> None:
        self.private = private
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is not None:
            node: Node = state._node
            observation = node.tree.encoding.observe(node.view(self.viewer(player)), node.seen)
            self.tensor[: observation.size] = observation

    def viewer(self, player: int) -> int | None:
        return player if self.private else None


class TableObserver(Observer):
    """The table as it is now."""

    def __init__(self, tree: Tree, private: bool) -> None:
        super().__init__(tree, private)
        self.tensor = np.zeros_like(tree.encoding.high)
        self.dict = tree.encoding.pieces(self.tensor)

    def string_from(self, state: Any, player: int) -> str:
        node: Node = state._node
        data = _plain(node, self.viewer(player))
        if data["phase"] == "search":
            data["seen"] = sorted((d.spot, d.tile) for d in node.seen if d.spot in data["heap"])
        return json.dumps(data)


class PrivateObserver(Observer):
    """What a seat sees and a spectator does not."""

    def string_from(self, state: Any, player: int) -> str:
        own, public = _plain(state._node, self.viewer(player)), _plain(state._node, None)
        return json.dumps({key: value for key, value in own.items() if value != public[key]})


class RecallingObserver(Observer):
    """All that has happened. Only whistle has a tensor, as pearls' games are too long for one."""

    def __init__(self, tree: Tree, private: bool) -> None:
        super().__init__(tree, private)
        if tree.first.game == "whistle":
            now, width = tree.encoding.high.size, tree.encoding.wait
            # A row holds a lay, its guess and what the active seat then decides.
            self.tensor = np.zeros(now + tree.max_moves // 3 * width, np.float32)
            self.dict = tree.encoding.pieces(self.tensor[:now])
            self.dict["history"] = self.tensor[now:].reshape(-1, width)

    def set_from(self, state: Any, player: int) -> None:
        super().set_from(state, player)
        if self.tensor is not None:
            numbers = state.history()
            if state._node.hides_last_move(self.viewer(player)):
                numbers.pop()
            lays = np.less(numbers, len(self.dict["laid"]))
            self.dict["history"].fill(0)
            self.dict["history"][np.cumsum(lays) - 1, numbers] = 1

    def string_from(self, state: Any, player: int) -> str:
        node: Node = state._node
        story = node.story
        if node.hides_last_move(self.viewer(player)):
            story = story.rpartition(" ")[0] + " ?"
        return f"seat {player}: {story}" if self.private else f"public: {story}"


def _plain(node: Node, viewer: int | None) -> dict[str, Any]:
    view: Any = node.view(viewer)
    data: dict[str, Any] = pr.to_dict(evolve(view, legal_actions=()))
    del data["legal_actions"]  # They would be most of the text, and OpenSpiel lists them itself.
    return data
