"""What the adapters know of whistle."""

from piggyrules.adapters.whistle.tree import WhistleTree
from piggyrules.batch.whistle.layout import WhistleLayout
from piggyrules.bots.whistle.lineup import Lineup as Lineup

Layout, Tree = WhistleLayout, WhistleTree
