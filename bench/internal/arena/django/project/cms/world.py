"""A museum's site. robin may edit and publish all but the section Legal, and manage authors and redirects."""

import itertools
import random
from datetime import UTC, date, datetime, timedelta

from django.contrib.auth.models import Group, Permission, User
from django.utils.text import slugify
from wagtail.contrib.forms.models import FormSubmission
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Collection, GroupPagePermission, Locale, Page, Site

import people
from cms.models import Article, Author, Event, Form, FormField, Section

WARM_UP = ["/admin/", "/admin/pages/3/", "/admin/pages/8/edit/", "/admin/snippets/cms/author/"]

AUTHORS = {"Amara Okafor": "Curator", "Kenji Mori": "Archivist", "Dana Whitlock": "Director", "Ines Carvalho": "Conservator", "Malik Haddad": "Volunteer"}
ANGLES = ["Restoring the", "A history of the", "Inside the", "Drawing the", "Saving the", "Mapping the", "Memories of the", "Rebuilding the"]
SUBJECTS = ["lifeboat", "lighthouse", "herring fleet", "rope works", "swing bridge", "tide mill", "customs house", "fog horn"]
EVENTS = ["Knot tying", "Sea shanty night", "Model boat day", "Fossil walk", "Net mending", "Lantern parade", "Chart reading", "Winter lecture"]
REDIRECTS = {"/whats-on": "https://harbor.example/events", "/shop": "https://stores.example/museum", "/jobs": "https://harbor.example/vacancies", "/summer-2023": "https://harbor.example/archive"}

dice = random.Random(19)
clock = (datetime(2025, 2, 3, 10, tzinfo=UTC) + timedelta(hours=53 * i) for i in itertools.count())


def seed() -> None:
    users = people.create()
    Locale.objects.create(language_code="en-gb")
    Collection.add_root(name="Root")
    editor = users["dana"]
    home = add(Page.add_root(title="Root", slug="root"), Section(title="Harbor Museum"), editor)
    Site.objects.create(hostname="127.0.0.1", root_page=home, is_default_site=True)
    news, events, visit, archive, legal = (add(home, Section(title=title), editor) for title in ("News", "Events", "Visit", "Archive", "Legal"))
    authors = [Author.objects.create(name=name, job_title=job) for name, job in AUTHORS.items()]
    for i, (angle, subject) in enumerate(itertools.islice(itertools.product(ANGLES, SUBJECTS), 58)):
        article = Article(title=f"{angle} {subject}", author=dice.choice(authors[:4]), summary=f"From gallery {dice.randint(2, 19)}.", body=f"<p>The {subject} dates from {dice.randint(1790, 1930)}.</p>")
        add(news, article, editor, live=i % 7 != 3)
    for i, title in enumerate(EVENTS):
        add(events, Event(title=title, date=date(2031, 3, 4) + timedelta(days=23 * i), room=dice.choice(["Boat Hall", "Library", "Courtyard"]), seats=dice.randrange(15, 120)), editor)
    add(visit, Article(title="Opening hours", summary="Open daily from 10 to 4.", body="<p>We close on Christmas Day.</p>"), editor)
    add(visit, Article(title="Getting here", summary="Ten minutes from the station.", body="<p>Take the number 93 bus.</p>"), editor)
    add(legal, Article(title="Privacy notice", summary="How we use your data."), editor)
    feedback(add(visit, Form(title="Feedback", form_fields=[FormField(label=label, clean_name=label.lower(), field_type="singleline") for label in ("Name", "Topic", "Rating")]), editor))
    for old, new in REDIRECTS.items():
        Redirect.objects.create(old_path=old, redirect_link=new)

    group = Group.objects.create(name="Editors")
    group.user_set.add(users["robin"])
    admin_access = Permission.objects.filter(codename="access_admin")
    group.permissions.add(*admin_access, *Permission.objects.filter(content_type__model__in=["author", "redirect"]))
    for section, action in itertools.product([news, events, visit, archive], ["add", "change", "publish", "lock", "unlock"]):
        GroupPagePermission.objects.create(group=group, page=section, permission=Permission.objects.get(content_type__app_label="wagtailcore", codename=f"{action}_page"))


def add(parent: Page, page: Page, editor: User, live: bool = True) -> Page:
    when = next(clock)
    page.slug, page.owner, page.live, page.has_unpublished_changes, page.latest_revision_created_at = slugify(page.title), editor, live, not live, when
    if live:
        page.first_published_at = page.last_published_at = when
    return parent.add_child(instance=page)


def feedback(form: Page) -> None:
    for _ in range(47):
        answers = {"name": dice.choice(people.NAMES[1:]), "topic": dice.choice(["Cafe", "Parking", "Exhibits", "Exhibits", "Access", "Gift shop"]), "rating": str(dice.randint(1, 5))}
        FormSubmission.objects.filter(pk=FormSubmission.objects.create(page=form, form_data=answers).pk).update(submit_time=next(clock))
