"""Real servers on loopback: Redis, PostgreSQL, nginx and `countwise serve` under gunicorn."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sysconfig
import tempfile
import time
import uuid
from pathlib import Path

import httpx
import psutil
import psycopg
import redis

from countwise_training.benchmarks.processes import environment, free_port

SCRIPTS = Path(sysconfig.get_path("scripts"))
COUNTWISE = str(SCRIPTS / "countwise")
NGINX_CONF = Path(__file__).parents[2] / "deploy" / "nginx.conf"


def eventually(check, seconds=60):
    """The first true value of `check()`. The deadline only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.05)
    return value


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, debian)]
    found = shutil.which(name, path=os.pathsep.join(folders))
    assert found, f"The tests need `{name}`. On Debian: apt install redis-server postgresql nginx"
    return found


class Server:
    """A process on a free port, with a folder of its own. It can be stopped and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        # Not under pytest's tmp_path, which a server running as another user can't enter.
        self.folder = Path(tempfile.mkdtemp(prefix="countwise-test-"))
        self.options = {"cwd": self.folder}
        self.process = None

    def command(self):
        raise NotImplementedError

    def answers(self):
        raise NotImplementedError

    @property
    def log(self):
        return (self.folder / "server.log").read_text(errors="replace")

    def start(self):
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **self.options)
        eventually(lambda: self.process.poll() is not None or self.answers(), seconds=180)
        assert self.process.poll() is None, self.log

    def stop(self, with_signal=None):
        if self.process and self.process.poll() is None:
            self.process.send_signal(with_signal or self.stop_signal)
            self.process.wait(60)

    @contextlib.contextmanager
    def stopped(self, with_signal=None):
        self.stop(with_signal)
        try:
            yield
        finally:
            self.start()

    def children(self):
        return psutil.Process(self.process.pid).children()

    def signal_all(self, number):
        self.process.send_signal(signal.SIGSTOP)  # so that it starts no more children
        for child in self.children():
            with contextlib.suppress(psutil.NoSuchProcess):
                child.send_signal(number)
        self.process.send_signal(number)

    def kill(self):
        self.signal_all(signal.SIGKILL)
        self.process.wait(60)

    def killed(self):
        return self.stopped(signal.SIGKILL)

    @contextlib.contextmanager
    def hanging(self):
        self.signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal_all(signal.SIGCONT)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class RedisServer(Server):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def command(self):
        return [program("redis-server"), *f"--bind 127.0.0.1 --port {self.port} --save".split(), ""]

    def answers(self):
        with contextlib.suppress(redis.ConnectionError):
            return self.client.ping()

    @contextlib.contextmanager
    def full(self):
        self.client.config_set("maxmemory", 1)
        try:
            yield
        finally:
            self.client.config_set("maxmemory", 0)


class PostgresServer(Server):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self):
        super().__init__()
        self._address = f"postgresql://countwise@127.0.0.1:{self.port}"
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        arguments = "-D data -U countwise -A trust -E UTF8 --locale C --no-sync"
        subprocess.run(
            [program("initdb"), *arguments.split()],
            check=True,
            stdout=subprocess.DEVNULL,
            **self.options,
        )

    def command(self):
        arguments = f"-D data -F -h 127.0.0.1 -p {self.port} -c unix_socket_directories="
        return [program("postgres"), *arguments.split()]

    def answers(self):
        with contextlib.suppress(psycopg.OperationalError):
            psycopg.connect(f"{self._address}/postgres").close()
            return True

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{self._address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self._address}/{name}"


class HttpServer(Server):
    def __init__(self):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"

    def answers(self):
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success


class ApiServer(HttpServer):
    """`countwise serve` with the given settings. `api_key=None` starts it without a key."""

    def __init__(self, api_key="the-test-operators-key", **settings):
        super().__init__()
        self.key = api_key
        self.options["env"] = environment(
            **{"data_dir": self.folder / "data", "api_key": api_key, **settings}
        )
        self.options["env"]["TMPDIR"] = str(self.folder)  # a killed server can't tidy up
        self.client = httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=120,
            trust_env=False,
        )

    def command(self):
        return [COUNTWISE, "serve", "--port", str(self.port)]

    def run(self, *arguments):
        """The standard output of another `countwise` command under this server's settings."""
        done = subprocess.run([COUNTWISE, *arguments], capture_output=True, **self.options)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def __exit__(self, *_):
        self.client.close()
        super().__exit__()


class Nginx(HttpServer):
    """deploy/nginx.conf, with these replicas as the addresses of the name `replica`."""

    def __init__(self, replicas):
        super().__init__()
        self.folder.chmod(0o755)  # under root, nginx's workers run as another user
        conf = re.sub(
            r"server replica:8000(.*?;)",
            lambda line: "".join(f"server 127.0.0.1:{one.port}{line[1]}" for one in replicas),
            NGINX_CONF.read_text().replace("listen 8080;", f"listen 127.0.0.1:{self.port};"),
        )
        (self.folder / "nginx.conf").write_text(conf)

    def command(self):
        return [program("nginx"), "-p", self.folder, "-e", "stderr", "-c", "nginx.conf"]
