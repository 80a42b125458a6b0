import oscar
from oscar.defaults import *

from base_settings import *

ROOT_URLCONF = "shop.urls"
SITE_ID = 1
INSTALLED_APPS = [app for app in oscar.INSTALLED_APPS if app != "django.contrib.admin"] + ["rest_framework", "oscarapi", "drf_spectacular"]
MIDDLEWARE = [*MIDDLEWARE, "oscar.apps.basket.middleware.BasketMiddleware"]
TEMPLATES = templates([], [
    "oscar.apps.search.context_processors.search_form",
    "oscar.apps.checkout.context_processors.checkout",
    "oscar.apps.communication.notifications.context_processors.notifications",
    "oscar.core.context_processors.metadata",
])
OSCAR_SHOP_NAME = "Harbor Stores"
OSCAR_THUMBNAILER = "shop.pictures.Placeholders"
OSCAR_MISSING_IMAGE_URL = "placeholder.jpg"
OSCAR_SEARCH_FACETS = {"fields": {}, "queries": {}}  # Whoosh has none
OSCAR_INITIAL_ORDER_STATUS = OSCARAPI_INITIAL_ORDER_STATUS = "Pending"
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.BasicAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "PAGE_SIZE": 20,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Harbor Stores",
    "DISABLE_ERRORS_AND_WARNINGS": True,
    "PREPROCESSING_HOOKS": ["drf_spectacular.hooks.preprocess_exclude_path_format"],
    "SERVE_INCLUDE_SCHEMA": False,
}
