"""Seeds the site that the argument names, and serves copies of it, each with a database of its own.

A site is a folder with settings, urls, a world (seed, and WARM_UP) and a state (read).
"""

import gc
import os
import shutil
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import django
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from django.test import Client

import forked

site = sys.argv[1]
os.environ["DJANGO_SETTINGS_MODULE"] = f"{site}.settings"
gc.disable()  # it would take a third of the start
django.setup()
world = import_module(f"{site}.world")
handler = StaticFilesHandler(get_wsgi_application())


def signed_in(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    environ["REMOTE_USER"] = "robin"
    return handler(environ, start_response)


@contextmanager
def listening() -> Iterator[int]:
    database = connection.settings_dict["NAME"] = shutil.copy("seeded.db", f"{os.getpid()}.db")
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(signed_in)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server.server_port
    finally:
        os.remove(database)


call_command("migrate", run_syncdb=True, verbosity=0, skip_checks=True)
with transaction.atomic():
    world.seed()
for path in world.WARM_UP:  # so that no copy has to compile the templates
    reply = Client(REMOTE_USER="robin", HTTP_HOST="127.0.0.1").get(path, follow=True)
    if reply.status_code != 200:
        raise RuntimeError(f"GET {path}: {reply.status_code}")
state = import_module(f"{site}.state")
state.read()
connection.close()
gc.freeze()
gc.enable()
forked.serve_copies(listening, state.read)
