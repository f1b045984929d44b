"""What ``play`` must know of whistle."""

from piggyrules.cli.manners import Manners, Verb
from piggyrules.whistle import EndTurn

MANNERS = Manners(
    verbs=(Verb("stop", EndTurn),),
    # A player who goes on may well type the next card at once.
    hidden_phases=("decide",),
)
