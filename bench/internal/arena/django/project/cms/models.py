from django.db import models
from modelcluster.fields import ParentalKey
from wagtail.contrib.forms.models import AbstractForm, AbstractFormField
from wagtail.fields import RichTextField
from wagtail.models import Page
from wagtail.snippets.models import register_snippet


@register_snippet
class Author(models.Model):
    name = models.CharField(max_length=80)
    job_title = models.CharField(max_length=80, blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Section(Page):
    template = "cms/page.html"
    preview_modes = []


class Article(Page):
    author = models.ForeignKey(Author, null=True, blank=True, on_delete=models.SET_NULL)
    summary = models.CharField(max_length=200, blank=True)
    body = RichTextField(blank=True, features=["bold", "italic", "link"])

    content_panels = [*Page.content_panels, "author", "summary", "body"]
    template = "cms/page.html"
    preview_modes = []
    subpage_types = []


class Event(Page):
    date = models.DateField()
    room = models.CharField(max_length=20, choices=[(room, room) for room in ("Boat Hall", "Library", "Courtyard")])
    seats = models.PositiveIntegerField()

    content_panels = [*Page.content_panels, "date", "room", "seats"]
    template = "cms/page.html"
    preview_modes = []
    subpage_types = []


class Form(AbstractForm):
    template = "cms/page.html"
    is_creatable = False
    preview_modes = []
    subpage_types = []


class FormField(AbstractFormField):
    page = ParentalKey(Form, on_delete=models.CASCADE, related_name="form_fields")
