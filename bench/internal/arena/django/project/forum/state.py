from typing import Any

from machina.apps.forum_conversation.forum_polls.models import TopicPollVote
from machina.apps.forum_conversation.models import Topic
from machina.apps.forum_member.models import ForumProfile

from snapshot import fields, keyed, other_tables


def topic(row: Topic) -> dict[str, Any]:
    posts = sorted(row.posts.all(), key=lambda post: post.pk)
    return {
        "forum": row.forum.name,
        "type": row.type,
        "locked": row.is_locked,
        "subscribers": {user.username: True for user in row.subscribers.all()},
        "posts": [{"by": post.poster.username, "text": " ".join(post.content.raw.split()), "approved": post.approved} for post in posts],
    }


def read() -> dict[str, Any]:
    topics = Topic.objects.select_related("forum").prefetch_related("posts__poster", "subscribers").order_by("pk")
    profiles = {p.user.username: fields(p, "posts_count", "_signature_rendered") for p in ForumProfile.objects.select_related("user")}
    return {
        "topics": keyed((t.subject, topic(t)) for t in topics),
        "votes": keyed((v.voter.username, v.poll_option.text) for v in TopicPollVote.objects.select_related("voter", "poll_option")),
        "profiles": {name: profile for name, profile in profiles.items() if profile},
        # A forum's row holds counts that follow from its topics, and no member can edit it.
        "other_tables": other_tables("forum", "forum_tracking", "forum_conversation", "forum_member", "forum_polls.topicpollvote"),
    }
