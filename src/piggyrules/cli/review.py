"""Tell which moves of a game cost the most, and what was skill and what was luck."""

import argparse

from piggyrules import engine
from piggyrules.bots.advice.reviews import reviewer
from piggyrules.cli.arguments import add_language, add_page, write_page
from piggyrules.cli.console import say, say_json
from piggyrules.cli.game_files import add_one_game, one_game, warn_of_made_up_moves
from piggyrules.formats import to_dict
from piggyrules.render.commentary import as_text, review_page
from piggyrules.render.views import wrapped
from piggyrules.render.words import Words


def configure(parser: argparse.ArgumentParser) -> None:
    add_one_game(parser)
    add_language(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one line of JSON")
    add_page(form)


def run(args: argparse.Namespace) -> int:
    log = one_game(args)
    judge, coach = reviewer(log)
    review = judge(log)
    if args.json:
        warn_of_made_up_moves(log)
        say_json(to_dict(review))
        return 0
    table = engine.view(log.setup.start(), None)
    words = Words(table, log.names, isolate=args.html is not None, language=args.language)
    commentary = coach(review, log, words)
    if args.html is not None:
        write_page(review_page(log, commentary, words), args.html)
        return 0
    say(wrapped(words.introduction(), indent=0))
    for text in as_text(commentary):
        say(text)
    return 0
