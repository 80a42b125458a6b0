"""What the three sites' settings share."""

from collections import defaultdict
from typing import Any

SECRET_KEY = "a key for a server that lives on loopback for minutes"
ALLOWED_HOSTS = ["127.0.0.1"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "seeded.db", "OPTIONS": {"init_command": "PRAGMA synchronous=OFF", "transaction_mode": "IMMEDIATE", "timeout": 30}}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
MEDIA_URL = "/media/"
MEDIA_ROOT = "media"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the API checks a password with each request
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.RemoteUserBackend", "django.contrib.auth.backends.ModelBackend"]
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "search.Engine", "PATH": "index"}}
LOGGING = {"version": 1, "handlers": {"log": {"class": "logging.StreamHandler"}}, "root": {"handlers": ["log"], "level": "ERROR"}}

DJANGO_APPS = [f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions", "messages", "staticfiles")]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.RemoteUserMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]


class NoMigrations(defaultdict[str, None]):
    """Has each table made straight from its model, which takes a second where the migrations take half a minute."""

    def __contains__(self, _app: object) -> bool:
        return True


MIGRATION_MODULES = NoMigrations(lambda: None)


def templates(folders: list[str], processors: list[str]) -> list[dict[str, Any]]:
    usual = ["django.template.context_processors.request", "django.contrib.auth.context_processors.auth", "django.contrib.messages.context_processors.messages"]
    return [{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": folders, "APP_DIRS": True, "OPTIONS": {"context_processors": usual + processors}}]
