"""What a seat knows of an OpenSpiel state, as text and as a tensor."""

import json
from math import prod
from typing import Any

import numpy as np
from attrs import evolve

from piggyrules.adapters.trees import Node, Tree
from piggyrules.core.errors import SetupError, show
from piggyrules.formats import to_dict

# OpenSpiel hands a tensor out as a list of Python floats, which takes about 50 bytes an entry.
MAX_TENSOR_SIZE = 5_000_000


class Observer:
    """OpenSpiel calls ``string_from`` and ``set_from``, and then reads ``tensor`` or ``dict``."""

    def __init__(self, tree: Tree, private: bool) -> None:
        self.tree, self.private = tree, private
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is not None:
            node: Node = state._node
            observation = self.tree.layout.observe(node.view(self.viewer(player)), node.memory)
            self.tensor[: observation.size] = observation

    def viewer(self, player: int) -> int | None:
        return player if self.private else None


class TableObserver(Observer):
    """The table as it is now."""

    def __init__(self, tree: Tree, private: bool) -> None:
        super().__init__(tree, private)
        self.tensor = np.zeros_like(tree.layout.high)
        self.dict = tree.layout.split(self.tensor)

    def string_from(self, state: Any, player: int) -> str:
        node: Node = state._node
        return json.dumps(_plain(node, self.viewer(player)) | node.remembered())


class PrivateObserver(Observer):
    """What a seat sees and a spectator does not."""

    def string_from(self, state: Any, player: int) -> str:
        own, public = _plain(state._node, self.viewer(player)), _plain(state._node, None)
        return json.dumps({key: value for key, value in own.items() if value != public.get(key)})


class RecallingObserver(Observer):
    """All that has happened. The text works even where there is no tensor."""

    def __init__(self, tree: Tree, private: bool) -> None:
        super().__init__(tree, private)
        if has_recalling_tensor(tree):
            now = tree.layout.high.size
            self.tensor = np.zeros(_recalling_size(tree), np.float32)
            self.dict = tree.layout.split(self.tensor[:now])
            self.dict["history"] = self.tensor[now:].reshape(tree.history_shape())

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is not None:
            super().set_from(state, player)
            numbers = state.history()
            if state._node.hides_last_move(self.viewer(player)):
                numbers.pop()
            self.dict["history"].fill(0)
            self.tree.fill_history(self.dict["history"], numbers)
        elif self.tree.HAS_HISTORY:
            raise SetupError(
                f"the information state tensor of {show(self.tree.layout.variant.name)} would "
                f"have {_recalling_size(self.tree):,} entries, and the limit is "
                f"{MAX_TENSOR_SIZE:,}: use the information state's text, or the observation tensor"
            )

    def string_from(self, state: Any, player: int) -> str:
        node: Node = state._node
        story = node.story
        if node.hides_last_move(self.viewer(player)):
            story = story.rpartition(" ")[0] + " ?"
        return f"seat {player}: {story}" if self.private else f"public: {story}"


def has_recalling_tensor(tree: Tree) -> bool:
    return tree.HAS_HISTORY and _recalling_size(tree) <= MAX_TENSOR_SIZE


def _recalling_size(tree: Tree) -> int:
    return tree.layout.high.size + prod(tree.history_shape())


def _plain(node: Node, viewer: int | None) -> dict[str, Any]:
    data = to_dict(evolve(node.view(viewer), legal_actions=()))
    del data["legal_actions"]  # They would be most of the text, and OpenSpiel lists them itself.
    return data
