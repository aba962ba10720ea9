"""Stems that are read in one way in all their words, whether or not the model has met them."""

import re

from spacy_ro_components.linguistics.pronouncing.respelling import (
    MARKED,
    NON_SYLLABIC,
    NUCLEI,
    replace_letter,
)

_VOWEL_PAIR = re.compile(f"[{NUCLEI}{NON_SYLLABIC}]{{2}}")
# In each alternative the group is a letter that makes no syllable, unless it is stressed.
_STEMS_WITH_A_GLIDE = re.compile(
    r"""(?:^|^ne|^re|îm|des|simili)p(i)(?:e(?:pt|d[ei]c|l|r|tr|s[aăe]|ț|z[iă])|a(?:tr|ț[aă]$|z[aă]))
    | (?:^|^ne)f(i)(?:er|ar[aăe]) | f(i)er[bt] | (?:^|^su|^o)b(i)(?:ec[tț]|[ae]t[aăeu]?l?$|eț)
    | (?:^|dez|^a|^n[aă])m(i)(?:er[cdel]|ez(?!it)|az|eun|el(?:$|u)|e[iĭ]|au|or[lț])
    | (?:^|supra|con)v(i)(?:erm|esp|ezu|eț|aț[aă]$) | ^zb(i)[ae]r | bărb(i)er | ^d(i)avol
    | ^ab(i)a$ | (?:^ăș|^aceș)t(i)a$ | ^atâț(i)a$ | (?<=...)[ăio][fpv](i)(?:or|ŏar)
    | ^con(i)ac | ch(i)ŏar[aăe]?$
    | c(o)af | pl(o)at | v(o)a[lz] | t(o)alet | p(o)a(?:l|nt) | ^m(o)a[rz] | dinc(o)ace | pl(e)ŏap
    | (?:^|amfi)t(e)atr | ^d(e)asup | ^pr(e)a(?!lab|mb|viz|dol|bat) | ^dumn(e)a | totd(e)aun
    | înd(e)a(?:j|pr) | cu(i)[bv] | scu(i)p | ^hu(i)d | ^ho(i)[nt] | [eo](i)nic | ^ma(i)(?:mu|str)
    | bu(i)(?:m|b) | ^[cmp]â(i)n | mâ(i)ne$ | h[aă](i)t | ^vă(i)căr | ^șo(i)m | (?:f|sp|îng)[aă](i)m
    | ^tra(i)(?:nic|st) | ^[mt][aă](i)c | ^do(i)[cn] | ^sco(i)c | ^na(i)b | [eu](i)lal | ^no(i)m
    | cea(i)n | ^p(i)emont | ^înf(i)er(?=a|ea)
    | ŏa(i)c | ^fo(i)let | ^ra(i)d | ^(?:ne)?u(i)[mt] | ^cu(i)ș | ^nema(i)(?=...)""",
    re.VERBOSE | re.IGNORECASE,
)
# The x of ex- before a vowel is voiced in these stems.
_VOICED_X = re.compile(
    r"^(?:in|ne|re|co|pre|supra|sub|auto)?ex(?=a[cglmsr]|e[cgmr]|i[gls]|o[dnrt]|u[bl]|h?[ao][ru])"
    r"|^aux(?=il)",
    re.IGNORECASE,
)


def mark_known_stems(respelling: str) -> str:
    """Mark what holds for a stem in all its words: "înfierbÂntă" -> "înfĭerbÂntă"."""
    if _VOWEL_PAIR.search(respelling):
        respelling = _STEMS_WITH_A_GLIDE.sub(_mark_group, respelling)
    return _VOICED_X.sub(lambda found: found[0][:-1] + MARKED["x"], respelling)


def _mark_group(found: re.Match[str]) -> str:
    index = found.start(found.lastindex or 0) - found.start()
    return replace_letter(found[0], index, MARKED.get(found[0][index], found[0][index]))
