"""What the adapters know of whistle."""

from piggyrules.adapters.whistle.layout import WhistleLayout
from piggyrules.adapters.whistle.tree import WhistleTree

Layout, Tree = WhistleLayout, WhistleTree
