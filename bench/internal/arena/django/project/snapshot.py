"""Helpers for the sites' snapshots, which hold no times and no generated ids."""

import hashlib
from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.db import models


def columns(model: type[models.Model]) -> list[models.Field]:
    return [field for field in model._meta.concrete_fields if not isinstance(field, models.DateTimeField)]


def fields(row: models.Model, *without: str) -> dict[str, Any]:
    """Returns a row's own values, but for those that are empty."""
    values = {f.name: f.value_from_object(row) for f in columns(type(row)) if not f.primary_key and not f.is_relation and f.name not in without}
    return {name: value if isinstance(value, int) else " ".join(str(value).split()) for name, value in values.items() if value not in (None, "")}


def keyed(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Like dict, but a repeated key gets a number, so that a thing made twice shows."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        unique, count = key, 1
        while unique in found:
            count += 1
            unique = f"{key} ({count})"
        found[unique] = value
    return found


def other_tables(*without: str) -> dict[str, str]:
    """Returns a hash of each table, so that no change goes unseen. `without` names apps and models."""
    hashes = {}
    for model in apps.get_models(include_auto_created=True):
        if model._meta.managed and not {model._meta.app_label, model._meta.label_lower} & {"sessions", *without}:
            rows = list(model._base_manager.order_by("pk").values_list(*[field.attname for field in columns(model)]))
            hashes[model._meta.label_lower] = hashlib.sha256(repr(rows).encode()).hexdigest()[:8] if rows else None
    return {label: digest for label, digest in hashes.items() if digest}
