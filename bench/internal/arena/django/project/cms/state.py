from typing import Any

from django.utils.html import strip_tags
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Page

from cms.models import Author
from snapshot import fields, keyed, other_tables

BOOKKEEPING = ("path", "depth", "numchild", "translation_key", "draft_title", "url_path", "live", "locked", "expired", "has_unpublished_changes", "id")


def content(page: Page, authors: dict[int, str]) -> dict[str, Any]:
    found = fields(page, *BOOKKEEPING, "body")
    # The editor adds attributes of its own to the markup.
    return found | {"body": strip_tags(getattr(page, "body", "")).strip() or None, "author": authors.get(getattr(page, "author_id", 0))}


def describe(page: Page, authors: dict[int, str]) -> dict[str, Any]:
    """Gives what editors see, and what the public sees if that differs."""
    latest, published = content(page.get_latest_revision_as_object(), authors), content(page, authors)
    schedule = {"go_live_at": page.go_live_at, "expire_at": page.expire_at}
    return latest | schedule | {"live": page.live, "locked": page.locked, "published": published if page.live and published != latest else None}


def read() -> dict[str, Any]:
    authors = dict(Author.objects.values_list("pk", "name"))
    return {
        "pages": {page.url_path.removeprefix("/harbor-museum"): describe(page, authors) for page in Page.objects.filter(depth__gt=1).specific()},
        "authors": keyed((author.name, fields(author)) for author in Author.objects.order_by("pk")),
        "redirects": keyed((r.old_path, fields(r) | {"page": r.redirect_page and r.redirect_page.title, "site": r.site_id}) for r in Redirect.objects.order_by("pk")),
        "other_tables": other_tables(
            "wagtailredirects", "wagtailsearch", "wagtailusers", "wagtailadmin", *[f"cms.{name}" for name in ("author", "section", "article", "event", "form")],
            *[f"wagtailcore.{name}" for name in ("page", "revision", "pagelogentry", "modellogentry", "referenceindex", "pagesubscription")],
        ),
    }
