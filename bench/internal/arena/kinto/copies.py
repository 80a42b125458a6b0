"""Seeds Kinto once, and forks a copy of the process for each connection to copies.sock.

A copy writes its port to the connection, answers each line with its whole state, and ends when the connection does.
"""

import json
import os
import signal
import socket
import threading
from collections.abc import Callable
from typing import Any

import waitress
from webob import Request


def serve_with(_defaults: dict[str, str]) -> Callable[[Any], None]:
    return serve


def serve(app: Any) -> None:
    seed(app)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    listener = socket.socket(socket.AF_UNIX)
    listener.bind("copies.sock")
    listener.listen()
    print("ready to copy", flush=True)
    while True:
        connection, _ = listener.accept()
        if os.fork() == 0:
            try:
                listener.close()
                be_copy(app, connection)
            finally:
                os._exit(0)
        connection.close()


def seed(app: Any) -> None:
    with open("world.json", encoding="utf-8") as file:
        world = json.load(file)
    for put in world["puts"]:
        request = Request.blank("/v1" + put["path"], method="PUT", body=json.dumps(put["body"]).encode(), content_type="application/json")
        if put["authorization"]:
            request.headers["Authorization"] = put["authorization"]
        reply = request.get_response(app)
        if reply.status_code >= 300:
            raise RuntimeError(f"PUT {put['path']}: {reply.text}")
    for name, records in world["records"].items():
        bucket, collection = name.split("/")
        for record in records:
            app.registry.storage.create(resource_name="record", parent_id=f"/buckets/{bucket}/collections/{collection}", obj=record)


def be_copy(app: Any, connection: socket.socket) -> None:
    server = waitress.create_server(app, host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    connection.sendall(f"{server.effective_port}\n".encode())
    for _ in connection.makefile():
        connection.sendall(json.dumps(state(app.registry)).encode() + b"\n")


CHILDREN = {"bucket": ["collection", "group"], "collection": ["record"]}


def state(registry: Any) -> dict[str, Any]:
    """Returns every object and its permissions, by its path."""
    found: dict[str, Any] = {}

    def walk(kind: str, parent: str) -> None:
        for data in registry.storage.list_all(resource_name=kind, parent_id="*" if kind == "account" else parent):
            path = f"{parent}/{kind}s/{data['id']}"
            permissions = registry.permission.get_object_permissions(path)
            found[path] = {"data": data, "permissions": {name: sorted(who) for name, who in permissions.items()}}
            for child in CHILDREN.get(kind, []):
                walk(child, path)

    walk("account", "")
    walk("bucket", "")
    return found
