from types import SimpleNamespace
from typing import Any


class Placeholders:
    """Stands in for a thumbnailer, since no product has a picture."""

    def generate_thumbnail(self, _source: Any, **_options: Any) -> SimpleNamespace:
        return SimpleNamespace(url="/static/oscar/img/image_not_found.jpg")
