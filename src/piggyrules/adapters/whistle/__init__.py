"""What the adapters know of whistle."""

from piggyrules.adapters.whistle.tree import WhistleTree
from piggyrules.batch.whistle.layout import WhistleLayout

Layout, Tree = WhistleLayout, WhistleTree
