"""What the adapters know of whistle."""

from piggyrules.adapters.whistle.tree import WhistleTree
from piggyrules.bots.whistle.simulation.lineup import Lineup as Lineup
from piggyrules.encoding.whistle import WhistleLayout

Layout, Tree = WhistleLayout, WhistleTree
