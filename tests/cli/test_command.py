"""The frame of the command, and its subcommands ``check`` and ``variants``."""

import errno
import io
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

import piggyrules as pr
from piggyrules.cli import main
from tests.samples import DATA, HEADER

INPUTS = DATA / "inputs"


@pytest.fixture
def run(capsys):
    def run(*args):
        return main([str(arg) for arg in args]), *capsys.readouterr()

    return run


def test_check_goes_through_all_files_with_a_line_for_each(run, tmp_path):
    good, bad = sorted((INPUTS / "same").iterdir()), sorted((INPUTS / "refused").iterdir())
    assert run("check", *good)[0] == 0
    status, out, err = run("check", *bad, tmp_path / "missing", tmp_path, *good)
    assert status == 1
    assert [line.partition(": ok: ")[0] for line in out.splitlines()] == list(map(str, good))
    for line, path in zip(err.splitlines(), [*bad, tmp_path / "missing", tmp_path], strict=True):
        assert line.startswith(f"{path}:")


def test_check_takes_wildcards_in_the_systems_shell(tmp_path):
    (tmp_path / "[old]").mkdir()
    for name in "b.jsonl", "a.jsonl", "c.txt", "[old]/d.jsonl":
        (tmp_path / name).write_text(HEADER)
    command = f'"{sys.executable}" -m piggyrules check *.jsonl *.yaml "[old]"/?.jsonl'
    done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    found = [Path(line.partition(": ok: ")[0]).as_posix() for line in done.stdout.splitlines()]
    assert (done.returncode, found) == (1, ["a.jsonl", "b.jsonl", "[old]/d.jsonl"])
    assert done.stderr.startswith("*.yaml: No ")


def test_check_says_what_it_found(run):
    _, out, _ = run("check", DATA / "cases/pearls-3.jsonl", INPUTS / "clean.yaml")
    log, variant = out.splitlines()
    assert log.endswith("ok: a log of 'pearls', 3 players, 468 moves, finished")
    assert "piglets (standard value)" in variant
    assert "track" not in variant


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("a.txt", HEADER, "ok: a log"),
        ("a.json", '{"game": "pearls"}', "a variant of pearls"),
        ("a", "game: whistle", "a variant of whistle"),
        ("a.md", f"```\n{HEADER}\n```", "Markdown fence"),
        ("a.YML", HEADER, "ok: a log"),
        ("a.jsonl", "game: whistle", "this is a variant, and not a log"),
    ],
)
def test_check_goes_by_extension_and_then_by_content(name, text, says, encoding, run, tmp_path):
    (tmp_path / name).write_text(text, encoding=encoding)
    _, out, err = run("check", tmp_path / name)
    assert says in out + err


def test_variants_lists_the_builtins(run):
    assert run("variants") == (0, "\n".join(pr.builtin_variants()) + "\n", "")
    assert json.loads(run("variants", "--json")[1]) == list(pr.builtin_variants())


def test_variants_prints_one_whole_by_name_or_path(run):
    assert run("variants", "Pearls-Gentle")[1] == pr.dump_variant(
        pr.builtin_variant("pearls-gentle")
    )
    (line,) = run("variants", INPUTS / "clean.yaml", "--json")[1].splitlines()
    assert json.loads(line) == pr.to_dict(pr.load_variant(INPUTS / "clean.yaml"))


def test_an_unknown_variant_is_bad_input(run):
    assert run("variants", "wistle") == (
        1,
        "",
        "'wistle' is neither a file nor a built-in variant; did you mean whistle?\n",
    )
    assert run("variants", "nowhere.yaml")[2] == "nowhere.yaml: No such file or directory\n"


@pytest.mark.parametrize(
    "args", [[], ["dance"], ["check"], ["variants", "--js"], ["variants", "a", "\x1b"]]
)
def test_bad_usage_exits_with_2(args, capsys):
    with pytest.raises(SystemExit) as caught:
        main(args)
    assert caught.value.code == 2
    assert "\x1b" not in capsys.readouterr().err


def test_no_control_character_from_a_file_is_printed(run, tmp_path):
    good, bad = tmp_path / "good.yaml", tmp_path / "bad.yaml"
    good.write_text('game: whistle\nname: "\\e[2J\\x9b\\x7f\\u202e"')
    bad.write_text('game: whistle\n"\\e[2J\\x9b": 1')
    for args in ["check", good, bad], ["variants", good], ["variants", good, "--json"]:
        _, out, err = run(*args)
        assert "[2J" in out
        assert (out + err).replace("\n", "").isprintable()


@pytest.mark.parametrize("buffering", [1, -1])
@pytest.mark.parametrize("streams", [["stdout"], ["stdout", "stderr"]])
@pytest.mark.parametrize(
    ("args", "status"),
    [
        (["check", "missing.yaml", INPUTS / "clean.jsonl"], 1),
        (["check", INPUTS / "clean.jsonl", "missing.yaml"], 1),
        (["check", INPUTS / "clean.jsonl"], 0),
        (["play", "whistle", "--seats", "tests.bots.habits:Cheat,random"], 1),
    ],
)
def test_a_closed_pipe_changes_no_exit_code(args, status, streams, buffering, monkeypatch):
    with ExitStack() as stack, monkeypatch.context() as patch:
        for name in streams:
            reading, writing = os.pipe()
            os.close(reading)
            patch.setattr(sys, name, stack.enter_context(open(writing, "w", buffering)))
        assert main(list(map(str, args))) == status


@pytest.mark.parametrize("args", [["variants"], ["--help"], ["--version"]])
@pytest.mark.parametrize("method", ["write", "flush"])
def test_output_that_is_lost_to_a_full_disk_is_a_failure(
    args, method, monkeypatch, capsys, tmp_path
):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with open(tmp_path / "out", "w") as out, monkeypatch.context() as patch:
        patch.setattr(out, method, fail)
        patch.setattr(sys, "stdout", out)
        assert main(args) == 1
    assert capsys.readouterr().err == "No space left on device\n"


@pytest.mark.parametrize("method", ["write", "flush"])
def test_a_closed_pipe_as_windows_reports_it_ends_quietly(method, monkeypatch, capsys, tmp_path):
    def fail(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with open(tmp_path / "out", "w") as out, monkeypatch.context() as patch:
        patch.setattr(out, method, fail)
        patch.setattr(sys, "stdout", out)
        assert main(["variants"]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("closed", ["stdin", "stdout", "stderr"])
def test_a_stream_that_was_closed_from_the_start_is_no_crash(closed, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys, closed, None)
    commands = ["variants", "--json"], ["check", "absent.yaml"], ["play", "whistle"]
    assert list(map(main, commands)) == [0, 1, 0]
