"""The stretches of a text that are not Romanian prose, and that no spelling change may touch."""

import re
from collections.abc import Iterator

# Stands for something that is read as one word, and is not one.
PLACEHOLDER = "\ufffc"

_CODE = re.compile(r"```.*?```|`[^`\n]+`|</?[a-z][^<>\n]*>|&[a-z]+;", re.DOTALL)
CODE_LINE = re.compile(
    r"""^[ \t]*+(?:
          (?:def|elif|while|return|const|function|SELECT|INSERT|UPDATE|DELETE|CREATE|\$)[ ]
        | (?:for|if|class)[ ].*[:{]
        | from[ ]\S+[ ]import[ ]
        | (?:(?:let|var|int)[ ])?[a-z_][a-z_0-9]*[ ][-+:]?=[ ](?=\S+[ ]*$|.*[\[("'+*])
    ).*""",
    re.VERBOSE | re.MULTILINE,
)
# Latin phrases, and "in" as linen: everywhere else that word is "în".
_BARE_IN = re.compile(
    r"""[Ii]n(?<!\w..)(?:
          (?<=\bde[ ]in)(?![\w-]) | (?<=\bdin[ ]in)(?![\w-])
        | [ ](?:vitro|vivo|situ|utero|silico|extremis|extenso|memoriam|absentia|corpore|nuce
               |integrum|solidum|personam|rem|concreto|abstracto|vino)\b
    )""",
    re.VERBOSE,
)
# Before a number these are abbreviations, and not "țel" and "păr".
_ABBREVIATION = re.compile(r"\b(?:tel|par)(?=[.:/]+(?:fax[.:]*)? ?[(+]?\d)", re.IGNORECASE)
# Most chunks are a word with punctuation around it, and need no closer look.
_SUSPECT = re.compile(
    r"(?<![^\s„”“«»<>])(?![(\"']?[A-ZĂÂÎȘȚ]?[a-zăâîșț]*[,.;:!?)\"']*(?:\s|$))[^\s„”“«»<>]+"
)
_MACHINE_SIGN = re.compile(
    r"""
      :// | \w@\w | \\ | \w=\S | ::\w | \w[(\[][)a-z\"']  # address, Windows path, code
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
    """Yield the spans of URLs, e-mail addresses, paths, hashtags, code and Latin phrases."""
    for pattern in _CODE, CODE_LINE, _BARE_IN, _ABBREVIATION:
        for found in pattern.finditer(text):
            yield found.span()
    for chunk in _SUSPECT.finditer(text):
        # One slash joins alternatives, as in "și/sau".
        if _MACHINE_SIGN.search(chunk[0]) or chunk[0].count("/") > 1:
            yield chunk.start(), chunk.start() + len(chunk[0].rstrip(".,;:!?"))


def hide_verbatim(text: str) -> str:
    """Cover those spans with placeholders, which keeps every offset."""
    pieces: list[str] = []
    done = 0
    for start, end in sorted(verbatim_spans(text)):
        if end > done:
            start = max(start, done)
            pieces += text[done:start], PLACEHOLDER * (end - start)
            done = end
    return "".join(pieces) + text[done:]
