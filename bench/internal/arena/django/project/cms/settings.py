from base_settings import *

ROOT_URLCONF = "cms.urls"
INSTALLED_APPS = [
    "cms",
    *[f"wagtail.{name}" for name in ("contrib.forms", "contrib.redirects", "sites", "users", "snippets", "documents", "images", "search", "admin")],
    "wagtail", "modelcluster", "taggit", "django_filters", *DJANGO_APPS,
]
TEMPLATES = templates([], [])
WAGTAIL_SITE_NAME = "Harbor Museum"
WAGTAILADMIN_BASE_URL = "http://127.0.0.1"
WAGTAILSEARCH_BACKENDS = {"default": {"BACKEND": "wagtail.search.backends.database.fallback"}}
WAGTAIL_ENABLE_UPDATE_CHECK = WAGTAIL_ENABLE_WHATS_NEW_BANNER = WAGTAIL_WORKFLOW_ENABLED = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
WAGTAILREDIRECTS_AUTO_CREATE = False
# These write on a timer, so the end state would depend on the model's speed.
WAGTAIL_AUTOSAVE_INTERVAL = WAGTAIL_EDITING_SESSION_PING_INTERVAL = 0
