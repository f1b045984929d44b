"""A log and a variant, saved in each way, give the clean result."""

import bz2
import codecs
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile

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
    (b"", "utf-32-le"),
    (b"", "utf-32-be"),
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
        "tabs between words": (r"(?<=[:,-]) ", "\t"),
        "tabs before colons and in brackets": (r"(?=[]:}])|(?<=[{[])", "\t"),
        "tabs before comments": (r"\n", "\t# mine\n\t # more\n"),
        "tabs that indent inside brackets": (r", (?=.*[]}])", ",\n\t"),
        "document marks": (r"(?s)\A.*\Z", r"%YAML 1.1\n---\n\g<0>...\n"),
        "no last line end": (r"\n\Z", ""),
    },
}


# How bytes become text does not depend on the game, but how values are spelt does.
EACH_GAME = pytest.mark.parametrize("log", ["whistle-strict-3", "pearls-tiny-2"], indirect=True)


@pytest.fixture
def log(request):
    played = case(getattr(request, "param", "whistle-2"))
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
@EACH_GAME
def test_case_spacing_and_spellings(kind, way, log, tmp_path):
    text, value, read = clean(kind, log, path := tmp_path / "file")
    text = text.replace("false", "true") if way == "truth values" else text
    path.write_bytes(text.encode())
    value = read(path) if way == "truth values" else value
    typed = re.sub(*TYPINGS[kind][way], text)
    assert typed != text
    path.write_bytes(typed.encode())
    assert read(path) == value


def test_a_tab_inside_text_is_kept():
    for written in "a\tb", "'a\tb'", '"a\tb"', '"a\\\tb"', "|-\n  a\tb":
        assert pr.parse_variant(f"game:\twhistle\nname:\t{written}").name == "a\tb"


@pytest.mark.parametrize("rest", ["cards:\n\t- 1", "cards:\n  \t- 1", "\ttrack: 20"])
def test_a_tab_that_indents_is_named(rest):
    with pytest.raises(pr.VariantError, match="indented with a tab") as caught:
        pr.parse_variant(f"game: whistle\n{rest}")
    assert caught.value.line == 2 + rest.count("\n")


@pytest.mark.parametrize("games", [1, 3])
@EACH_GAME
def test_a_data_frame_gives_every_line_every_key(games, log):
    rows = [json.loads(line) for line in pr.dump_log(log).splitlines()] * games
    rows[1] = rows[1] | {"time": "15:04"}
    nulls = dict.fromkeys(key for row in rows for key in row)
    rows = [{k: float(v) if type(v) is int else v for k, v in (nulls | r).items()} for r in rows]
    text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    assert list(pr.read_logs(io.StringIO(text))) == [log] * games


@pytest.mark.parametrize("kind", TYPINGS)
@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS[1:3])
def test_gzip_under_any_name_and_in_several_members(kind, log, mark, encoding, tmp_path):
    text, value, read = clean(kind, log, path := tmp_path / "file")
    data = mark + text.encode(encoding)
    for parts in [data], [data[:1], b"", data[1:101], data[101:]]:
        path.write_bytes(b"".join(map(gzip.compress, parts)))
        assert read(path) == value


def zipped(data):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("file", data)
    return file.getvalue()


def tarred(data):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        (entry := tarfile.TarInfo("file")).size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()


@pytest.mark.parametrize("kind", TYPINGS)
@pytest.mark.parametrize(
    ("pack", "says"),
    [
        (zipped, "unpack it first"),
        (tarred, "unpack it first"),
        (bz2.compress, "unpack it first"),
        (lzma.compress, "unpack it first"),
        (lambda data: gzip.compress(gzip.compress(data)), "unpack it first"),
        (lambda data: gzip.compress(data)[:-4], "packed file is cut off"),
        (lambda data: gzip.compress(data)[:-8] + bytes(8), "damaged"),
        (lambda data: gzip.compress(data)[:10] + b"\xff" * 50, "damaged"),
        (lambda data: gzip.compress(data) + b"more", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_unpacked_is_refused_for_its_true_reason(kind, pack, says, log, tmp_path):
    text, _, read = clean(kind, log, path := tmp_path / "file")
    path.write_bytes(pack(text.encode()))
    with pytest.raises(pr.FormatError, match=says):
        read(path)


@pytest.mark.parametrize("kind", TYPINGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_damage_in_any_encoding_is_refused_at_its_line(kind, encoding, log, tmp_path):
    text, _, read = clean(kind, log, path := tmp_path / "file")
    path.write_bytes(text.replace("\n", "\n\ud800", 1).encode(encoding, "surrogatepass"))
    with pytest.raises(pr.FormatError, match=":2: unknown encoding"):
        read(path)


def test_a_packed_file_that_was_opened_as_text(log, tmp_path):
    pr.write_log(log, path := tmp_path / "game.gz")
    with open(path, encoding="utf-8") as file, pytest.raises(pr.LogError, match=r'gzip.*"rb"'):
        pr.read_log(file)


@EACH_GAME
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
    assert pr.read_log(Trickle(data)) == log == pr.read_log(Trickle(gzip.compress(data)))
    with pytest.raises(pr.LogError) as caught:
        pr.read_log(Trickle(data + "oops\r\n".encode(encoding)))
    assert caught.value.line == len(log.actions) + 3
