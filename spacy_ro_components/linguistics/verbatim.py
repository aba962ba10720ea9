"""The stretches of a text that a machine reads, and that no spelling change may touch."""

import re
from collections.abc import Iterator

# Stands for something that is read as one word, and is not one.
PLACEHOLDER = "\ufffc"

_CODE = re.compile(r"```.*?```|`[^`\n]+`|</?[a-z][^<>\n]*>|&[a-z]+;", re.DOTALL)
# Most chunks are a word with punctuation around it, and need no closer look.
_SUSPECT = re.compile(
    r"(?<![^\s„”“«»<>])(?![(\"']?[A-ZĂÂÎȘȚ]?[a-zăâîșț]*[,.;:!?)\"']*(?:\s|$))[^\s„”“«»<>]+"
)
_MACHINE_SIGN = re.compile(
    r"""
      :// | \w@\w | \\ | \w=\S | ::\w | \w\(\) | \w\[[a-z]  # address, Windows path, code
    | (?<!\w)[@\#$][^\W\d]                         # mention, hashtag, variable
    | (?<!\w)(?:~|\.{1,2})?/[^\W\d]                # path from a root
    | [^\W_]_+[^\W_]                               # snake_case
    | [a-z]{2}[A-Z][a-z]                           # camelCase
    | [^\W_]\.[a-z][a-z0-9] | ^\.[a-z]{2}          # domain, file name
    | [A-Z]\.(?:RO|COM|MD|EU|ORG|NET|TXT|PDF)\b
    | [A-Za-z]\d+[A-Za-z]                          # password, serial number
    | ^--[a-z] | \{\w+\} | %\(\w                   # option, template field
    """,
    re.VERBOSE,
)


def verbatim_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the spans of URLs, e-mail addresses, paths, hashtags and code. They may overlap."""
    for code in _CODE.finditer(text):
        yield code.span()
    for chunk in _SUSPECT.finditer(text):
        # One slash joins alternatives, as in "și/sau".
        if _MACHINE_SIGN.search(chunk[0]) or chunk[0].count("/") > 1:
            yield chunk.start(), chunk.start() + len(chunk[0].rstrip(".,;:!?"))


def hide_verbatim(text: str) -> str:
    """Cover those spans with placeholders, which keeps every offset."""
    pieces, done = [], 0
    for start, end in sorted(verbatim_spans(text)):
        if end > done:
            start = max(start, done)
            pieces += text[done:start], PLACEHOLDER * (end - start)
            done = end
    return "".join(pieces) + text[done:]
