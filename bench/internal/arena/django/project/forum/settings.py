import machina

from base_settings import *

ROOT_URLCONF = "forum.urls"
INSTALLED_APPS = [*DJANGO_APPS, "mptt", "haystack", "widget_tweaks", "machina"] + [
    f"machina.apps.{name}"
    for name in (
        "forum", "forum_conversation", "forum_conversation.forum_attachments", "forum_conversation.forum_polls", "forum_feeds",
        "forum_moderation", "forum_search", "forum_tracking", "forum_member", "forum_permission",
    )
]
MIDDLEWARE = [*MIDDLEWARE, "machina.apps.forum_permission.middleware.ForumPermissionMiddleware"]
TEMPLATES = templates([machina.MACHINA_MAIN_TEMPLATE_DIR], ["machina.core.context_processors.metadata"])
STATICFILES_DIRS = [machina.MACHINA_MAIN_STATIC_DIR]
CACHES = {name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"} for name in ("default", "machina_attachments")}
MACHINA_FORUM_NAME = "Harbor Wheelers"
