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

POOLER = """
[databases]
* = host={folder} port=5432
[pgbouncer]
listen_port = 6432
unix_socket_dir = {folder}
auth_type = trust
auth_file = users
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


def program(name):
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
    found = found or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=0)
    if not found:
        raise FileNotFoundError(f"{name} is missing (Debian: apt-get install postgresql pgbouncer)")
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

    @contextmanager
    def frozen(self):
        """Every process of the server stands still, while its sockets stay open."""
        pid = self.process.pid
        os.kill(pid, signal.SIGSTOP)
        children = [*map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]
        try:
            for child in children:
                os.kill(child, signal.SIGSTOP)
            yield
        finally:
            for each in *children, pid:
                os.kill(each, signal.SIGCONT)

    @contextmanager
    def behind_pgbouncer(self):
        """A pooler in transaction mode on the port 6432, which takes two connections in turn."""
        (self.folder / "users").write_text('"piggy" ""\n')
        (self.folder / "pgbouncer.ini").write_text(POOLER.format(folder=self.folder))
        command = [program("pgbouncer"), "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(command, **self.how) as pooler:
            try:
                while not (self.folder / ".s.PGSQL.6432").exists():
                    assert pooler.poll() is None
                    time.sleep(0.05)
                yield
            finally:
                pooler.terminate()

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
