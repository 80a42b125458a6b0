"""The accounts that all three sites have. robin is the agent."""

from django.contrib.auth.models import User

NAMES = [
    "Robin Ashby", "Amara Okafor", "Kenji Mori", "Tomasz Wrona", "Dana Whitlock", "Ines Carvalho", "Malik Haddad", "Freya Lund", "Oscar Bellamy",
    "Priya Nair", "Hugo Marchand", "Wen Zhao", "Sadie Crane", "Emeka Obi", "Lotte Visser", "Rafael Soto", "Yara Mansour", "Callum Reid",
    "Noor Aziz", "Greta Holm", "Ivan Petrov", "Bea Quill", "Theo Marsh", "Zuri Banda", "Anton Keller", "Mina Park", "Jonah Fry", "Elif Kaya",
]


def create() -> dict[str, User]:
    users = {}
    for name in NAMES:
        first, last = name.split()
        login = first.lower()
        users[login] = User.objects.create_user(login, f"{login}@harbor.example", "harbor-lights-42" if login == "robin" else None, first_name=first, last_name=last)
    return users
