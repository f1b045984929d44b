import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import piggyrules as pr
from piggyrules.render import languages
from piggyrules.render.language import Language
from piggyrules.render.po import parse_catalog
from tests.playing import message
from tests.render.catalogs import (
    FOLDER,
    PACKAGE,
    faults,
    forms_of,
    messages,
    messages_in,
    read,
    updated,
)

HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
SOURCE = """
words.say("It is now your go, {name}.", name=name)
words.plural("{count} pig", "{count} pigs", pigs, context="farm")
"""
SENTENCE = 'msgid "It is now your go, {name}."\nmsgstr "Du bist dran, {name}."\n\n'
PIGS = """msgctxt "farm"
msgid "{count} pig"
msgid_plural "{count} pigs"
msgstr[0] "ein Schwein"
msgstr[1] "{count} Schweine"
"""
GOOD = HEADER + SENTENCE + PIGS


def as_babel_reads(text):
    entries = (entry for entry in read(text) if entry.id and not entry.fuzzy)
    return {(entry.context or "", *forms_of(entry.id)): forms_of(entry.string) for entry in entries}


@pytest.mark.parametrize("code", languages()[1:])
def test_a_catalog_is_complete_and_is_read_as_babel_reads_it(code):
    text = (FOLDER / f"{code}.po").read_text("utf-8-sig")
    assert [*faults(text, messages())] == [], f"run: python -m tests.render.catalogs {code}"
    assert parse_catalog(text, code).entries == as_babel_reads(text)


OBSOLETE = '#~ msgid "Gone"\n#~ msgstr "Weg"\n'


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    ("before", "count"),
    [
        ("#, fuzzy\n" + OBSOLETE, 2),
        ('#, fuzzy, python-brace-format\n#| msgid "Went"\n' + OBSOLETE, 2),
        (OBSOLETE + "\n#, fuzzy\n", 1),
        ('#, fuzzy\n#| msgid "It is your go."\n', 1),
        ("# Not fuzzy at all.\n#. A hint\n#: farm.py\n", 2),
    ],
)
def test_a_flag_belongs_to_one_entry_as_babel_has_it(before, gap, count):
    text = HEADER + before + gap + SENTENCE + PIGS
    entries = parse_catalog(text, "xx.po").entries
    assert (entries, len(entries)) == (as_babel_reads(text), count)


@pytest.mark.parametrize("wrong", ["{Name}", "", "{name", "{name}}", "{name:d}", "{name.x}", "{}"])
def test_a_translation_with_a_wrong_placeholder_falls_back_on_english(wrong):
    language = Language("xx", parse_catalog(GOOD.replace("dran, {name}", wrong), "xx.po"))
    assert language.say("It is now your go, {name}.", name="Ann") == "It is now your go, Ann."
    assert language.plural("{count} pig", "{count} pigs", 1, context="farm") == "ein Schwein"


@pytest.mark.parametrize(
    "pigs",
    [
        PIGS.replace("{count} Schweine", "{Zahl} Schweine"),
        PIGS.replace('msgstr[1] "{count} Schweine"\n', ""),
        'msgctxt "farm"\nmsgid "{count} pig"\nmsgstr "{count} Schwein"\n',
    ],
)
def test_a_wrong_or_missing_plural_form_falls_back_on_english(pigs):
    language = Language("xx", parse_catalog(HEADER + pigs, "xx.po"))
    assert language.plural("{count} pig", "{count} pigs", 2, context="farm") == "2 pigs"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("", "", None),
        (SENTENCE, "", "missing"),
        (SENTENCE, SENTENCE + 'msgid "Gone"\nmsgstr "Weg"\n\n', "stale"),
        ("Du bist dran, {name}.", "", "untranslated"),
        ("Du bist dran,", "It is now your go,", "untranslated"),
        (SENTENCE, "#, fuzzy\n" + SENTENCE, "untranslated"),
        ("{count} Schweine", "", "untranslated"),
        ("dran, {name}", "dran, {Name}", "wrong placeholders"),
        ("dran, {name}", "dran", "wrong placeholders"),
        ("dran, {name}", "dran, {name", "wrong placeholders"),
        ("dran, {name}", "dran, {name:d}", "wrong placeholders"),
        ("{count} Schweine", "Schweine", "wrong placeholders"),
        ("n != 1", "n > 1", "wrong placeholders"),  # "ein Schwein" would be said of none.
        ('msgstr[1] "{count} Schweine"\n', "", "untranslated"),
    ],
)
def test_each_fault_of_a_catalog_is_found(old, new, fault):
    found = faults(GOOD.replace(old, new), [*messages_in(SOURCE, "farm.py")])
    assert [text.partition(":")[0] for text in found] == ([fault] if fault else [])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('words.say(f"{name} wins.")', "must be a literal"),
        ('words.say("{name} " + verb, name=name)', "must be a literal"),
        ('words.say("{name} wins.", who=name)', "do not match"),
    ],
)
def test_a_text_that_cannot_be_translated_is_found(call, cause):
    assert cause in message(ValueError, list, messages_in(call, "farm.py"))


def test_a_catalog_is_read_with_escapes_and_as_windows_saves_it():
    text = HEADER + 'msgid "a"\nmsgstr ""\n"\\"b\\" "\n"c\\n"\nmsgid "d"\nmsgstr "e"\n#~ msgid "f"'
    entries = parse_catalog(text.replace("\n", "\r\n"), "xx.po").entries
    assert entries == {("", "a"): ('"b" c\n',), ("", "d"): ("e",)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + 'msgid "a"\nmsgstr "say "b""', "xx.po:5: expected a keyword"),
        (SENTENCE, "xx.po: the catalog's header has no Plural-Forms"),
        (HEADER.replace("n != 1", "exit()"), "xx.po: Plural-Forms: "),
    ],
)
def test_a_broken_catalog_is_refused_by_name(text, cause):
    assert message(pr.FormatError, parse_catalog, text, "xx.po").startswith(cause)


def test_a_new_language_is_one_file(tmp_path):
    """Polish has three plural forms. What its catalog leaves empty is said in English."""
    plural = 'msgid_plural "The table after {count} moves:"\n'
    empty = "".join(f'msgstr[{n}] ""\n' for n in range(3))
    filled = "".join(f'msgstr[{n}] "{{count}}: forma {n}"\n' for n in range(3))
    copy = shutil.copytree(PACKAGE, tmp_path / "piggyrules")
    text = updated("", "pl").replace(plural + empty, plural + filled)
    (copy / "render" / "catalogs" / "pl.po").write_text(text, "utf-8")
    game = Path(__file__).parents[2] / "examples" / "whistle.jsonl"
    command = [sys.executable, "-m", "piggyrules", "replay", game, "--upto=5", "--language=pl"]
    out = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "\n5: forma 2\n" in out
    assert "Ann lays the 1 face down." in out
