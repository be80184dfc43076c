"""A model's Markdown as plain text. Nothing here is ever read as HTML."""

import re

MAX_CHARS = 4000  # the page has the rest

_FENCE = re.compile(r"\s*(```|~~~)[\w+#. -]*$")
_RULE = re.compile(r"(?=.*---|\s*\*\*\*)[\s|:*-]*$")  # also the line under a table's heading
_LEADS = (
    (re.compile(r"^\s*(#{1,6}|>) +"), ""),
    (re.compile(r"^(\s*)[-*+] +"), r"\1• "),
    (re.compile(r"^\s*\| *(.*?) *\|\s*$"), r"\1"),
)
# One pattern, so that the inside of `code` is left as it is. A star that touches a letter or a
# digit on its outer side is arithmetic. A mark may be left open, as a reply is shown half spoken.
_MARKS = re.compile(
    r"`(?P<code>[^`]+)(?:`|$)"
    r"|!?\[(?P<label>[^][]{0,200})\]\((?P<url>[^()\s]{0,500})(?:\)|$)"
    r"|(?<![A-Za-z0-9*)])(?P<stars>\*{1,3})(?P<strong>[^\s*](?:[^*]*[^\s*])?)(?P=stars)"
    r"|(?<![A-Za-z0-9*)])\*\*(?P<open>[^\s*][^*]*)$"
)
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def plain(markdown: str) -> str:
    lines, in_code = [], False
    for line in _DIRECTION_OVERRIDES.sub("", markdown[:MAX_CHARS]).splitlines():
        if _FENCE.match(line):
            in_code = not in_code
        elif in_code:
            lines.append(line)
        elif line.strip() and not _RULE.match(line):
            for lead, replacement in _LEADS:
                line = lead.sub(replacement, line)
            lines.append(_MARKS.sub(_unmarked, line))
    return "\n".join(lines) + "…" * (len(markdown) > MAX_CHARS)


def is_better_on_the_page(markdown: str) -> bool:
    """The page has a copy button for code, links that open, and room."""
    return len(markdown) > MAX_CHARS or bool(re.search(r"```|https?://", markdown))


def _unmarked(found: re.Match[str]) -> str:
    if (label := found["label"]) is not None:
        return label or found["url"]
    return found["code"] or _MARKS.sub(_unmarked, found["strong"] or found["open"])
