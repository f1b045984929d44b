"""What the adapters know of pearls."""

from piggyrules.adapters.pearls.tree import PearlsTree
from piggyrules.encoding.pearls import PearlsLayout

Layout, Tree = PearlsLayout, PearlsTree
