"""Tell which moves of a game cost the most, and what was skill and what was luck."""

import argparse
import os

from piggyrules import engine
from piggyrules.bots.advice.reviews import reviewer, where_it_was_lost
from piggyrules.cli.arguments import add_language, add_page, write_page
from piggyrules.cli.console import say, say_json
from piggyrules.cli.game_files import add_one_game, given_variant, open_file, warn_of_made_up_moves
from piggyrules.cli.play import how_to_try_again
from piggyrules.formats import to_dict
from piggyrules.render.commentary import as_text, review_page
from piggyrules.render.story import where_it_began
from piggyrules.render.views import wrapped
from piggyrules.render.words import Words


def configure(parser: argparse.ArgumentParser) -> None:
    add_one_game(parser)
    add_language(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one line of JSON")
    add_page(form)


def run(args: argparse.Namespace) -> int:
    variant = given_variant(args)
    with open_file(args.file) as file:
        log = file.game(args.game, variant, recover=args.recover)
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
    say(wrapped(" ".join([words.introduction(), *where_it_began(log.setup, words)]), indent=0))
    for text in as_text(commentary):
        say(text)
    # --from could not read a pipe again, nor choose a game of an archive.
    if (lost := where_it_was_lost(review, log)) and os.path.isfile(args.file) and not args.game:
        box = args.variant if file.kind == "sheet" else None
        say("\n" + how_to_try_again(log, lost, args.file, box, args.language))
    return 0
