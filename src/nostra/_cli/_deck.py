"""``nostra print`` writes the deck as one web page, which a browser can print."""

from argparse import Namespace
from html import escape

from nostra import InvalidValueError, Rules, svg
from nostra._words.voice import Voice

from ._arguments import FlagError
from ._files import FileError, write_text
from ._terminal import say

_STYLE = """
body { margin: 0; }
svg { display: block; }
@media print { nav, p { display: none; } svg + svg { break-before: page; } }
@media screen {
  body { padding: 1rem; background: #ddd; font: 1rem/1.4 system-ui, sans-serif; }
  nav, p, svg { max-width: min(100%, 210mm); height: auto; margin: 0 auto 1rem; }
  nav { display: flex; justify-content: space-between; }
  nav > * { padding: .7rem 0; font: inherit; }
  nav > button { padding-inline: 2rem; font-weight: bold; cursor: pointer; }
}
"""


def write_deck(flags: Namespace) -> None:
    if flags.file.suffix.lower() == ".pdf":
        why = "the deck is a web page: call it deck.html, and let a browser print that to PDF"
        raise FileError("write", flags.file, why)
    voice = Voice(flags.language)
    language = voice.language
    advice = voice("deck.how_to_print_fronts" if flags.fronts_only else "deck.how_to_print")
    try:
        sheets = svg.sheets(
            paper=flags.paper,
            rules=Rules.parse(*flags.rule),
            language=language,
            fronts_only=flags.fronts_only,
            back_offset=flags.back_offset,
        )
    except InvalidValueError as error:
        raise FlagError(str(error)) from None
    page = (
        f'<!doctype html><html lang="{language.code}" dir="{language.direction}">'
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(voice('deck.title'))}</title>"
        f"<style>@page {{ size: {flags.paper}; margin: 0; }}{_STYLE}</style>"
        f'<nav><button onclick="print()">{escape(voice("deck.print"))}</button></nav>'
        f"<main><p>{escape(advice)}</p>{''.join(sheets)}</main></html>\n"
    )
    write_text(flags.file, page, overwrite=flags.overwrite)
    say(advice)
