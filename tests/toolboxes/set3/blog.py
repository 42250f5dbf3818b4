"""Admin actions for my static blog."""

from enum import Enum


class Stage(str, Enum):
    DRAFT = "draft"
    LIVE = "live"


POSTS = {
    "sourdough-basics": {"headline": "Starting a Starter", "writer": "nina", "stage": "live", "views": 4820, "words": 1350},
    "bike-tour": {"headline": "Ten Days on the Coast Road", "writer": "theo", "stage": "live", "views": 1975, "words": 2600},
    "winter-reads": {"headline": "Books for Dark Evenings", "writer": "nina", "stage": "draft", "views": 0, "words": 740},
    "desk-setup": {"headline": "My Tiny Office", "writer": "ash", "stage": "live", "views": 365, "words": 910},
}
WRITERS = {"nina": ("Nina Achterberg", "Utrecht", 2019), "theo": ("Theo Galanis", "Patras", 2021), "ash": ("Ash Whitcombe", "Hobart", 2023)}
TAGS = {}


def post_stats(slug: str) -> dict:
    """Headline, writer, stage, views and word count of the post with this slug."""
    try:
        return POSTS[slug]
    except KeyError:
        raise LookupError(f"404: {slug}") from None


def index(stage: Stage | None = None) -> list[dict]:
    """All posts. Pass a stage to get only drafts or only live posts."""
    return [{"slug": s, **p} for s, p in POSTS.items() if stage is None or p["stage"] == stage]


def writer_bio(handle: str) -> str:
    """About a writer."""
    return "{} lives in {} and joined in {}.".format(*WRITERS[handle.lower()])


def publish(slug: str) -> None:
    """Make a post live."""
    post_stats(slug)["stage"] = "live"


def unpublish(slug: str) -> None:
    """Take a post offline, turning it back into a draft."""
    post_stats(slug)["stage"] = "draft"


def retitle(slug: str, headline: str) -> None:
    """Change a post's headline."""
    post_stats(slug)["headline"] = headline


def tag_post(slug: str, tags: list[str]) -> None:
    """Attach tags to a post."""
    post_stats(slug)
    TAGS.setdefault(slug, []).extend(tags)


TOOLS = [post_stats, index, writer_bio, publish, unpublish, retitle, tag_post]
CHANGING = [publish, unpublish, retitle, tag_post]
