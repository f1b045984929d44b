"""The public functions that guide a child through a game."""

from collections.abc import Iterable
from typing import Any

from piggyrules import engine
from piggyrules.core.errors import IllegalAction, show
from piggyrules.core.game import GameVariant, GameView
from piggyrules.formats.builtins import builtin_variant
from piggyrules.render.games import renderer, renderer_of
from piggyrules.render.language import ENGLISH, language_of
from piggyrules.render.words import Words


def summary(variant: GameVariant | str, *, language: str = ENGLISH) -> str:
    """How this variant is played, in a few sentences for a child.

    :param variant: A variant, or a built-in's name.

    >>> from piggyrules.render import summary
    >>> print(summary("whistle-quick"))
    The piglets race around a ring for apples. ... the first with 2 apples wins.
    """
    if isinstance(variant, str):
        variant = builtin_variant(variant)
    if not isinstance(variant, GameVariant):
        raise TypeError(f"expected a built-in variant's name or a Variant, not {show(variant)}")
    return " ".join(renderer_of(variant).summary(variant, language_of(language)))


def prompt(view: GameView, *, names: Iterable[str] | None = None, language: str = ENGLISH) -> str:
    """What the viewer can do now, or waits for; or who has won.

    It holds no secret, not even the viewer's own, so it can be read out or shown to all.
    A view does not show a stop to those who wait, so :func:`tell` an update's ``stopped`` instead.

    >>> import piggyrules as pr
    >>> from piggyrules.render import prompt
    >>> prompt(pr.view(pr.new_game("whistle", 2), 1), names=["Ann", "Ben"], language="de")
    'Warte, bis Ann eine Karte gelegt hat.'
    """
    game, words = renderer(view), Words(view, names, language=language)
    if view.result:
        return game.status(view, words)
    if not view.legal_actions and view.viewer in engine.to_act(engine.sample_state(view, 0)):
        return _in_any_game("game_over", words)  # A stop has taken the viewer's actions away.
    return " ".join(game.prompt(view, words))


def explain(
    refusal: IllegalAction,
    view: GameView,
    *,
    names: Iterable[str] | None = None,
    language: str = ENGLISH,
) -> str:
    """Why an action was refused, said to the child who tried it.

    It holds no secret, and does not repeat the card or number that was tried.

    :param view: That player's view, or a spectator's, of the state that refused the action.

    >>> import piggyrules as pr
    >>> from piggyrules.render import explain
    >>> state = pr.new_game("whistle", 2)
    >>> try:
    ...     pr.apply(state, pr.whistle.Lay(1, 3))
    ... except pr.IllegalAction as refusal:
    ...     print(explain(refusal, pr.view(state, 1), names=["Ann", "Ben"]))
    ...
    It is not your turn. Ann must lay a card.
    """
    if not isinstance(refusal, IllegalAction):
        raise TypeError(f"expected an IllegalAction, not {show(refusal)}")
    game, words = renderer(view), Words(view, names, language=language)
    # The view may be later than the refusal, and a game's own reasons presume that it goes on.
    if view.result and refusal.code not in ("wrong_game", "no_such_player", "not_your_seat"):
        return _in_any_game("game_over", words)
    seat: Any = getattr(refusal.action, "player", view.viewer)
    own = game.explain(refusal, seat, view, words) if seat in range(view.players) else None
    return own or _in_any_game(refusal.code, words)


def _in_any_game(code: str, words: Words) -> str:
    match code:
        case "game_over":
            return words.say("The game is over.")
        case "stale":
            return words.say("That came too late: the game has moved on. Look at the table again.")
        case "not_your_seat":
            return words.say("You can only make your own moves, not somebody else's.")
        case "no_such_player":
            return words.say("Only the players of this game can make a move.")
        case "wrong_game":
            return words.say("That move belongs to another game.")
        case "not_your_turn":
            return words.say("It is not your turn.")
        case "wrong_phase":
            return words.say("You cannot do that just now.")
    return words.say("The rules do not allow that move.")
