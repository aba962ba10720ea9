"""Words in the spelling of before 1993, which has î for â and "sînt" for "sunt"."""

import re

# Typed without diacritics, such a word keeps its i: "cind", "piine". These are the commonest that
# then spell no other word. In each alternative the group is the î.
_BARE = re.compile(
    r"""(?:ori|nici|oare)?c(i)nd(?:va)?$ | s(i)nt(?:em|e[tț]i)?$ | [cmp](i)in[ei] | p(i)n[aă]$
    | (?:de|în|ori|[iî]ntru)?c(i)t$ | c(i)(?:t|te|[tț]i)va$ | c(i)teodat | rom(i)n(?!a$)
    | at(i)(?:t|ta|tea|tor|[tț]ia)$ | [iî]nt(i)(?:i|mp[li]|ln|rzi) | v(i)r(?:st|f) | t(i)r(?:zi|g)
    | (?:cuv|v|morm|(?:p|jur|[iî]nv[aă][tț])[aă]m)(i)nt(?:ul|ului|uri\w*)?$ | (?:ne|re)?g(i)nd
    | t(i)n[aă]r | r(i)nd(?:u\w+)?$ | c(i)mp(?:$|ul|ur|i[aei]) | sf(i)(?:nt(?:ul|ului)?$|r[sș])
    | s(i)nge(?:le|lui)?$ | b[aă]tr(i)n | s[aă]pt[aă]m(i)n | m(i)n(?:c[aă]|dr) | ad(i)nc
    | v(i)n(?:z[aă]|du) | c(i)(?:[sș]tig|nt[aăe][ctmur]) | hot[aă]r(i)[rt] | st[aă]p(i)n
    | s(i)mb[aă]t
    | r[aă]m(i)n | (?:cur|av|f[aă]c|d|st|lu|zic|spun|put|v[aă]z|merg|[iî]ncep|trec)(i)ndu?$""",
    re.VERBOSE,
)


def with_bare_letter_marked(spelling: str) -> str:
    """Give a word in small letters the î that it was typed without: "cind" -> "cînd"."""
    if "i" not in spelling or (found := _BARE.match(spelling)) is None:
        return spelling
    start, end = found.span(found.lastindex or 0)
    return f"{spelling[:start]}î{spelling[end:]}"


def with_old_letters(respelling: str, spelling: str) -> str:
    """The model reads "suntem" and "pâine", and "sîntem" and "pîine" take their reading."""
    if "î" not in spelling[1:]:
        return respelling
    pairs = zip(respelling, spelling, strict=True)
    return "".join("îÎ"[new.isupper()] if old == "î" else new for new, old in pairs)
