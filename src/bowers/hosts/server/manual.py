"""A game's manual page, as the browser shows it."""

from functools import cache

from markdown_it import MarkdownIt

from bowers import BadOptions
from bowers.app.protocol.lobby import ManualPage
from bowers.app.protocol.refusal import Refusal
from bowers.games import GAMES, find_game, manual


def rules(name: str) -> ManualPage:
    try:
        return _rules(find_game(name).name)
    except BadOptions as error:
        raise Refusal("not_found", str(error)) from None


@cache
def _rules(game: str) -> ManualPage:
    text = manual(game)
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    for token in tokens:
        # The security policy forbids style attributes, and links to the manual's files lead nowhere here.
        if alignment := token.attrs.pop("style", None):
            token.attrs["align"] = str(alignment).removeprefix("text-align:")
        if token.children:
            token.children = [child for child in token.children if not child.type.startswith("link_")]
    html = markdown.renderer.render(tokens, markdown.options, {})
    return {"title": GAMES[game].title, "markdown": text, "html": html}
