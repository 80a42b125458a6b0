"""A cycling club's forum. robin is a member, and moderates the Marketplace."""

import itertools
import random
from datetime import UTC, datetime, timedelta

from django.contrib.auth.models import User
from django.core.management import call_command
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.forum_polls.models import TopicPoll
from machina.apps.forum_conversation.models import Post, Topic
from machina.apps.forum_permission.models import ForumPermission, UserForumPermission

import people

WARM_UP = ["/", "/forum/repairs-5/", "/forum/announcements-2/topic/club-rules-1/", "/forum/repairs-5/topic/create/"]

READER = ["can_see_forum", "can_read_forum"]
MEMBER = [*READER, "can_start_new_topics", "can_reply_to_topics", "can_edit_own_posts", "can_delete_own_posts", "can_post_without_approval", "can_vote_in_polls"]
MODERATOR = [*MEMBER, "can_lock_topics", "can_move_topics", "can_edit_posts", "can_delete_posts", "can_approve_posts"]
FORUMS = {"Club": {"Announcements": READER, "Lounge": MEMBER}, "Cycling": {"Repairs": MEMBER, "Routes": MEMBER, "Marketplace": MODERATOR}}

# Each forum's many short topics: the subject's form, its two parts, how many there are, and the opening post.
FILLER = {
    "Repairs": ("{} {}", ["Creaking", "Loose", "Worn", "Rusty", "Bent", "Stiff"], ["chain", "headset", "pedal", "rear hub", "seat post", "brake lever", "crank", "derailleur"], 44, "It began about {} miles ago. What should I try first?"),
    "Routes": ("{} to {}", ["Whitby", "Malton", "Pickering", "Filey", "Helmsley"], ["Staithes", "Thirsk", "Goathland", "Hunmanby", "Rosedale"], 23, "It is {} miles, mostly on quiet lanes."),
    "Marketplace": ("{}: {}", ["For sale", "Wanted", "Sold"], ["pannier rack", "track pump", "child seat", "turbo trainer", "bar bag", "work stand", "wheel set", "helmet light"], 22, "The price is £{}."),
}
REPLIES = ["Thanks for posting this.", "I had the same question last year.", "Ask at the Saturday workshop.", "Following with interest.", "Any news on this?", "A photo would help."]
# The topics that are written out: forum, subject, and each post's author and text.
STORIES = [
    ("Announcements", "Club rules", [("dana", "Wear a helmet on club rides. Membership costs £18 a year."), ("dana", "From this season, membership costs £24 a year.")]),
    ("Announcements", "Annual dinner", [("dana", "The dinner is at the Mariners Hotel. Book with Hugo.")]),
    ("Lounge", "Colour of the new jersey", [("freya", "Please vote before we order.")]),
    ("Lounge", "Hello from Whitby", [("robin", "I joined last month, and ride a green tourer."), ("amara", "Welcome aboard!")]),
    ("Lounge", "Lost gloves", [("robin", "Has anyone seen a pair of red gloves?")]),
    ("Lounge", "Best cafe stop", [("kenji", "Where do you stop for cake?"), ("ines", "The Old Smithy, every time."), ("robin", "The Signal Box does good scones."), ("malik", "Beck Hole Tearoom.")]),
    ("Repairs", "Tubeless tyre will not seat", [("tomasz", "I have tried a track pump, with no luck."), ("priya", "Take out the valve core first."), ("wen", "Add a second layer of rim tape."), ("tomasz", "Wen's advice did it. Thank you!")]),
]

dice = random.Random(19)
clock = (datetime(2025, 1, 6, 9, tzinfo=UTC) + timedelta(hours=19 * i) for i in itertools.count())


def seed() -> None:
    users = people.create()
    robin, others = users["robin"], list(users.values())[1:13]
    forums = {}
    for heading, children in FORUMS.items():
        category = Forum.objects.create(name=heading, type=Forum.FORUM_CAT)
        allow(robin, category, READER)
        for name, permissions in children.items():
            forums[name] = Forum.objects.create(name=name, type=Forum.FORUM_POST, parent=category)
            allow(robin, forums[name], permissions)
    topics = {subject: discuss(forums[forum], subject, [(users[name], text) for name, text in posts]) for forum, subject, posts in STORIES}
    for name, (form, firsts, seconds, count, opening) in FILLER.items():
        for parts, figure in zip(dice.sample(list(itertools.product(firsts, seconds)), count), dice.sample(range(12, 95), count)):
            replies = [(dice.choice(others), dice.choice(REPLIES)) for _ in range(dice.choice([0, 0, 1, 1, 2, 3]))]
            discuss(forums[name], form.format(*parts), [(dice.choice(others[:7]), opening.format(figure)), *replies])
    riders = [(dice.choice(others[:6]), f"I rode {dice.randint(20, 90)} miles this week.") for _ in range(33)]
    discuss(forums["Routes"], "Winter mileage challenge", [(users["hugo"], "Post your miles here each week."), *riders])
    discuss(forums["Marketplace"], "Squeaky disc brakes", [(users["emeka"], "How do I stop the noise?")])
    discuss(forums["Marketplace"], "Cheap watches, click here", [(users["jonah"], "Best prices on watches.")])
    poll = TopicPoll.objects.create(topic=topics["Colour of the new jersey"], question="Which colour?", max_options=1)
    for colour, voters in {"Teal": others[:3], "Orange": others[3:9], "Navy": others[9:11]}.items():
        option = poll.options.create(text=colour)
        for voter in voters:
            option.votes.create(voter=voter)
    topics["Best cafe stop"].subscribers.add(robin)
    call_command("update_index", verbosity=0)


def allow(user: User, forum: Forum, codenames: list[str]) -> None:
    for permission in ForumPermission.objects.filter(codename__in=codenames):
        UserForumPermission.objects.create(user=user, forum=forum, permission=permission, has_perm=True)


def discuss(forum: Forum, subject: str, posts: list[tuple[User, str]]) -> Topic:
    topic = Topic.objects.create(forum=forum, poster=posts[0][0], subject=subject, type=Topic.TOPIC_POST, status=Topic.TOPIC_UNLOCKED)
    for i, (poster, text) in enumerate(posts):
        post = Post.objects.create(topic=topic, poster=poster, subject=f"Re: {subject}" if i else subject, content=text)
        written = next(clock)
        Post.objects.filter(pk=post.pk).update(created=written, updated=written)
    topic.update_trackers()
    Topic.objects.filter(pk=topic.pk).update(created=topic.first_post.created)
    return topic
