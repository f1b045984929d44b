"""What the adapters know of pearls."""

from piggyrules.adapters.pearls.layout import PearlsLayout
from piggyrules.adapters.pearls.tree import PearlsTree

Layout, Tree = PearlsLayout, PearlsTree
