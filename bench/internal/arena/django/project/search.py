"""Haystack's Whoosh backend, mended: it takes a short last page from the wrong place, so that some results show twice and others never."""

from typing import Any

from haystack.backends.whoosh_backend import WhooshEngine, WhooshSearchBackend


class Backend(WhooshSearchBackend):
    def search(self, query_string: str, start_offset: int = 0, end_offset: int | None = None, **options: Any) -> dict[str, Any]:
        found = super().search(query_string, **options)
        return found | {"results": found["results"][start_offset:end_offset]}


class Engine(WhooshEngine):
    backend = Backend
