"""Seeds Kinto once, and serves copies of the process."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import waitress
from webob import Request

import forked


def serve_with(_defaults: dict[str, str]) -> Callable[[Any], None]:
    return serve


def serve(app: Any) -> None:
    seed(app)
    forked.serve_copies(lambda: listening(app), lambda: state(app.registry))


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


@contextmanager
def listening(app: Any) -> Iterator[int]:
    server = waitress.create_server(app, host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    yield server.effective_port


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
