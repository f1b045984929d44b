"""A log and a variant of each game, saved in each way, give the clean result."""

import codecs
import io
import json
import re

import pytest

import piggyrules as pr
from tests.samples import case

NAMES = ["Rosé", "猪 🐷"]
ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "utf-16-le"),
    (b"", "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
]
LINE_ENDS = ["\n", "\r\n", "\r", "  \n", "\t\r\n", "\n\n", "\r\r\n", "\n \t\n"]
FIXED_WORDS = r"(format|game|keep|action)"
TYPINGS = {
    "jsonl": {
        "keys in capitals": (r'"\w+":', lambda m: m[0].upper()),
        "keys with spaces": (r'"(\w+)":', r'" \1 " :'),
        "words": (rf'("{FIXED_WORDS}": )"([\w-]+)"', lambda m: f'{m[1]}" {m[3].title()} "'),
        "quoted numbers": (r"(?<=[ \[])\d+(?=[],}])", r'"0\g<0>"'),
        "decimals": (r"(?<=[ \[])\d+(?=[],}])", r"\g<0>.0"),
        "exponents": (r"(?<=[ \[])\d+(?=[],}])", r"\g<0>e0"),
        "truth values": ("true", '"Yes"'),
        "indented": (r"(?m)^\{", "\t {"),
        "timestamps": (r'\{"(action|result)"', r'{"at": [1.5, {"x": null}], "\1"'),
        "no last line end": (r"\n\Z", ""),
    },
    "yaml": {
        "keys in capitals": (r"\w+:", lambda m: m[0].upper()),
        "keys with spaces": (r"(\w+):", r'" \1 "  :'),
        "words": (rf"({FIXED_WORDS}: )(\w+)", lambda m: f"{m[1]}' {m[3].title()} '"),
        "quoted numbers": (r"\b\d+\b", r'"\g<0>"'),
        "leading zeros": (r"\b\d+\b", r"0\g<0>"),
        "decimals": (r"\b\d+\b", r"\g<0>.0"),
        "truth values": ("true", "ON"),
        "comments": (r"\n", "  # mine\n"),
        "indented": (r"(?m)^(?=.)", "  "),
        "document marks": (r"(?s)\A.*\Z", r"%YAML 1.1\n---\n\g<0>...\n"),
        "no last line end": (r"\n\Z", ""),
    },
}


@pytest.fixture(params=["whistle-strict-3", "pearls-tiny-2"])
def log(request):
    played = case(request.param)
    names = [*NAMES, "Third"][: played.setup.players]
    return pr.Log(played.setup, played.actions, names, result=played.result)


def clean(kind, log, path):
    """The clean text, the value that it gives, and the reader."""
    if kind == "yaml":
        variant = pr.variant_from_dict(pr.to_dict(log.setup.variant) | {"name": NAMES[1]})
        return pr.dump_variant(variant), variant, pr.load_variant
    pr.write_log(log, path)
    return path.read_text(encoding="utf-8"), log, pr.read_log


@pytest.mark.parametrize("kind", TYPINGS)
@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_encodings_and_line_ends(kind, log, mark, encoding, tmp_path):
    text, value, read = clean(kind, log, path := tmp_path / "file")
    for line_end in LINE_ENDS:
        path.write_bytes(mark + text.replace("\n", line_end).encode(encoding))
        assert read(path) == value, repr(line_end)


@pytest.mark.parametrize(("kind", "way"), [(k, way) for k in TYPINGS for way in TYPINGS[k]])
def test_case_spacing_and_spellings(kind, way, log, tmp_path):
    text, value, read = clean(kind, log, path := tmp_path / "file")
    text = text.replace("false", "true") if way == "truth values" else text
    path.write_bytes(text.encode())
    value = read(path) if way == "truth values" else value
    typed = re.sub(*TYPINGS[kind][way], text)
    assert typed != text
    path.write_bytes(typed.encode())
    assert read(path) == value


def test_a_variant_saved_as_json_is_yaml_too(log):
    for indent in None, 2, "\t":
        text = json.dumps(pr.to_dict(log.setup.variant) | {"name": NAMES[1]}, indent=indent)
        assert pr.to_dict(pr.parse_variant(text)) == json.loads(text)


class Trickle(io.RawIOBase):
    """A pipe that gives one byte at a time, so that every boundary falls inside something."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def read(self, size=-1):
        return self.data.read(1)


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_a_slow_pipe_gives_the_same_log_and_line_numbers(log, mark, encoding, tmp_path):
    text, _, _ = clean("jsonl", log, tmp_path / "file")
    data = mark + text.replace("\n", "\r\n").encode(encoding)
    assert pr.read_log(Trickle(data)) == log
    with pytest.raises(pr.LogError) as caught:
        pr.read_log(Trickle(data + "oops\r\n".encode(encoding)))
    assert caught.value.line == len(log.actions) + 3
