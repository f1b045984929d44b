"""Find the source's texts for players, and hold the catalogs to them.

``python -m tests.render.catalogs CODE`` begins that language's catalog, or brings it up to date.
"""

import ast
import io
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

import piggyrules
from piggyrules.render.po import parse_catalog

PACKAGE = Path(piggyrules.__file__).parent
FOLDER = PACKAGE / "render" / "catalogs"
_TEXTS_TAKEN = {"say": 1, "plural": 2}


class Message(NamedTuple):
    context: str
    forms: tuple[str, ...]
    file: str


def placeholders(text):
    """Each as it is written, so that one with a format or an attribute is another one."""
    fields = Formatter().parse(text)
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in fields
        if name is not None
    }


def messages_in(source, file):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if not (taken := _TEXTS_TAKEN.get(getattr(call.func, "attr", None))):
            continue
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        texts = [given.pop("context", ast.Constant("")), *call.args[:taken]]
        if not all(isinstance(text, ast.Constant) for text in texts):
            raise ValueError(f"{file}:{call.lineno}: a text for players must be a literal")
        context, *forms = (text.value for text in texts)
        if set().union(*map(placeholders, forms)) - ({"count"} if forms[1:] else set()) != {*given}:
            raise ValueError(f"{file}:{call.lineno}: the values do not match the placeholders")
        yield Message(context, tuple(forms), file)


@cache
def messages():
    found = []
    for path in sorted(PACKAGE.rglob("*.py")):
        source = path.read_text("utf-8")
        if any(f".{name}(" in source for name in _TEXTS_TAKEN):
            found += messages_in(source, path.relative_to(PACKAGE).as_posix())
    return tuple(found)


def faults(text, wanted):
    """What is wrong with a catalog that should translate the wanted messages."""
    written = {(entry.context or "", forms_of(entry.id)): entry for entry in read(text) if entry.id}
    catalog = parse_catalog(text, "the catalog")
    english = dict.fromkeys((message.context, message.forms) for message in wanted)
    yield from (f"stale: {forms[0]}" for _, forms in written.keys() - english.keys())
    for context, forms in english:
        if (entry := written.get((context, forms))) is None:
            yield f"missing: {forms[0]}"
            continue
        translated = forms_of(entry.string)
        if entry.fuzzy or not all(translated) or _is_copied(forms, translated):
            yield f"untranslated: {forms[0]}"
        elif (context, *forms) not in catalog.entries or _hides_its_number(
            forms, translated, catalog
        ):
            yield f"wrong placeholders: {forms[0]}"


def _is_copied(english, translated):
    """A word or two can be the same in two languages, but hardly a sentence."""
    words = "".join(literal for literal, *_ in Formatter().parse(english[0])).split()
    return sum(word.strip(".,:!").isalpha() for word in words) > 2 and {*english} & {*translated}


def _hides_its_number(english, translated, catalog):
    """Only a plural form that stands for just one number may spell that number out."""
    if not english[1:] or "{count}" not in english[1]:
        return False
    numbers = Counter(map(catalog.form_for, range(200)))
    return any("{count}" not in form and numbers[n] > 1 for n, form in enumerate(translated))


def forms_of(text):
    return (text,) if isinstance(text, str) else tuple(text)


def read(text):
    return read_po(io.StringIO(text), abort_invalid=True)


def updated(text, code):
    """The catalog with an entry for each message of the source, and no other."""
    template = Catalog()
    for context, forms, file in messages():
        template.add(
            forms if forms[1:] else forms[0], None, [(file, None)], context=context or None
        )
    for entry in template:
        entry.flags.discard("python-format")  # Babel takes any percent sign for a placeholder.
    catalog = read(text or _header(code))
    catalog.update(template, no_fuzzy_matching=True)
    out = io.BytesIO()
    write_po(out, catalog, width=100, omit_header=True, ignore_obsolete=True)
    # Babel would fill the header with dates and made-up addresses.
    header = (text or _header(code)).partition("\n\n")[0].rstrip()
    return f"{header}\n\n{out.getvalue().decode().strip()}\n"


def _header(code):
    plural_forms = Catalog(locale=code.replace("-", "_")).plural_forms
    fields = f"Language: {code}", "MIME-Version: 1.0", "Content-Type: text/plain; charset=UTF-8"
    lines = (f'"{field}\\n"\n' for field in (*fields, f"Plural-Forms: {plural_forms}"))
    return 'msgid ""\nmsgstr ""\n' + "".join(lines)


def main(code):
    path = FOLDER / f"{code}.po"
    text = updated(path.read_text("utf-8-sig") if path.exists() else "", code)
    path.write_text(text, "utf-8", newline="\n")
    found = [*faults(text, messages())]
    print(*found, f"{path}: {len(found)} left to do", sep="\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
