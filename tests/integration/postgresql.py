"""A private PostgreSQL server, in a temporary folder and on a Unix socket alone."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg


def program(name):
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=0)
    if not found:
        raise FileNotFoundError(f"{name} is missing (Debian: apt-get install postgresql)")
    return found


class Server:
    def __init__(self, folder, durable):
        self.folder, self.durable, self.numbers = folder, durable, count()
        self.how = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            self.how["user"] = "nobody"
        options = [
            "--no-sync",
            "--auth=trust",
            "--username=piggy",
            "--no-locale",
            "--encoding=UTF8",
        ]
        subprocess.run([program("initdb"), *options, "data"], check=True, **self.how)

    def start(self):
        options = ["-D", "data", "-k", self.folder, "-h", "", "-p", "5432"]
        options += [] if self.durable else ["-F"]
        with open(log := self.folder / "log", "ab") as file:
            self.process = subprocess.Popen(
                [program("postgres"), *options], stderr=file, **self.how
            )
        while True:
            try:
                return self.run("SELECT 1")
            except psycopg.OperationalError:
                assert self.process.poll() is None, log.read_text()
                time.sleep(0.05)

    def stop(self):
        self.process.send_signal(signal.SIGINT)  # It does not wait for its clients then.
        self.process.wait()

    def run(self, statement):
        where = {"host": str(self.folder), "port": 5432, "user": "piggy", "dbname": "postgres"}
        with psycopg.connect(**where, autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        """The URL of an empty database."""
        name = f"games_{next(self.numbers)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return f"postgresql+psycopg://piggy@/{name}?host={self.folder}&port=5432"


@contextmanager
def running(*, durable=False):
    """Only a ``durable`` server syncs its commits to the disk."""
    with tempfile.TemporaryDirectory(prefix="pg") as folder:  # A socket's path must be short.
        server = Server(Path(folder), durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()
