"""Loans that keep their English spelling, and chat spellings: "site-ul" -> "sáitul"."""

import re
import unicodedata

from spacy_ro_components.linguistics.normalizing.text import (
    LETTER,
    STRESS_MARK,
    WORD_END,
    Found,
    Text,
    pattern,
    replace,
    rows,
    word_set,
)

_ACCENTED = {ord(vowel): unicodedata.normalize("NFD", vowel) for vowel in "áéíóú"} | {
    ord("ắ"): f"ă{STRESS_MARK}"
}


def respellings(table: str) -> dict[str, str]:
    """Read rows of a written form and its reading, with each accent as a stress mark."""
    pairs = (row[0].split(" ", 1) for row in rows(table))
    return {written: reading.translate(_ACCENTED) for written, reading in pairs}


# "game", "file" and "sale" are left out, being common Romanian words too.
LOANS = respellings("""
    airbag érbeg; all-inclusive ol inclúsiv; apple épăl; baby béibi; babysitter béibisităr
    background bécgraund; backup bécap; bacon béicăn; banner bénăr; baseball béisbol
    bestseller bestsélăr; blockchain blóccein; blogger blógăr; blues bluz; bluetooth blútut
    board bord; boom bum; bowling bóuling; boyfriend bóifrend; brand brend; branding brénding
    breaking bréiching; briefing brífing; broker brócăr; browser bráuzăr; bug bag; bullying búliing
    burger búrgăr; burnout bắrnaut; business bíznis; bypass báipas; byte bait; bytes baiți
    cache cheș; cash cheș; catering chétering; challenge célingi; chat cet; chatbot cétbot
    check-in cechín; cheesecake cízcheic; chips cips; chrome crom; click clic; cloud claud
    coach cóuci; coaching cóucing; cocktail cócteil; computer compiúter; cookie cúchi
    cookies cúchiz; cool cul; copyright cópirait; cowboy cáuboi; deadline dédlain; dealer dílăr
    default difólt; derby dérbi; design dizáin; designer dizáinăr
    developer divélopăr; discount discáunt; display displéi; download dáunloud; drive draiv
    driver dráivăr; e-book íbuc; e-mail iméil; email iméil; excel exél; facebook féisbuc
    fair-play ferpléi; fake feic; fashion féșăn; fast-food fastfúd; feedback fídbec; feeling fíling
    firewall fáiăruol; firmware fắrmuer; fitness fítnes; flash fleș; follower fólouăr
    framework fréimuorc; freelancer frílensăr; full-time fultáim; gadget ghéget; gaming ghéiming
    gentleman géntălmen; gmail giméil; google gúgăl; hacker hécăr; hamburger hámburgăr
    happy hépi; hardware hárduer; hashtag héșteg; high-tech haitéc; hobby hóbi; hollywood hóliud
    hot-dog hotdóg; house haus; influencer ínfluensăr; instagram ínstagram; ipad áiped
    iphone áifon; jazz gez; jeans ginși; job giob; jogging gióghing; ketchup chéceap
    know-how nouháu; laptop léptop; layout léiaut; leader lídăr; leadership lídărșip; league lig
    leasing lízing; lifestyle láifstail; like laic; link linc; linkedin linctín; live laiv
    lobby lóbi; lockdown lócdaun; login loghín; look luc; low-cost loucóst; mail meil
    mainstream méinstrim; make-up méicap; mall mol; management ménegiment; marketing márcheting
    meeting míting; messenger mésengăr; microsoft máicrosoft; mouse maus; netflix nétflix
    networking nétuorching; news niuz; newsletter niúzletăr; notebook nóutbuc; office ófis
    offline ofláin; off-line ofláin; offshore ofșór; ok ochéi; okay ochéi; online onláin
    on-line onláin; outfit áutfit; output áutput; outsider autsáidăr; outsourcing áutsorsing
    part-time partáim; party párti; password pásuord; patch peci; penalty penálti; pizza píța
    play-off pleióf; playoff pleióf; player pléiăr; playlist pléilist; podcast pódcast; pub pab
    puzzle pázăl; python páiton; rating réiting; reality riáliti; remake riméic; retail ritéil
    review riviú; router rútăr; rugby rúgbi; sandwich séndviș; science sáiăns
    screening scríning; screenshot scrínșot; second-hand secănd hénd; selfie sélfi; server sérvăr
    service sérvis; setup sétap; share șer; shop șop; shopping șóping; show șóu
    showbiz șóubiz; showroom șóurum; single síngăl; site sait; skateboard schéitbord; skype scaip
    smartphone smártfon; smartwatch smártuoci; smoothie smúti; snack snec; snowboard snóubord
    software sóftuer; sorry sóri; speaker spícăr; spray spréi; staff staf; stand-up stendáp
    start-up stártap; startup stártap; story stóri; stream strim; streaming stríming; summit sámit
    supermarket supermárchet; talk-show tócșou; task tasc; teambuilding timbílding
    team tim; pattern pétărn; city síti; brunch branci; happy-end hepiénd; pacemaker péismeicăr
    thriller trílăr; ticket tíchet; tiktok tictóc; touchscreen táciscrin; trailer tréilăr
    trainer tréinăr; training tréining; trendy tréndi; tweet tuit; twitter tuítăr; update ápdeit
    upgrade ápgreid; upload áploud; user iúzăr; username iúzărneim; voucher váucer; web ueb
    webcam uébchem; website uébsait; week-end uíchend; weekend uíchend; western uéstern
    whatsapp uótsap; whisky uíschi; wi-fi uaifái; wifi uaifái; windows uíndous; wireless uáiărles
    word uord; workshop uórcșop; wow uáu; yahoo iahú; youtube iútiub; youtuber iútiubăr; zoom zum
""")
CHAT = respellings("""
    pt pentru; ptr pentru; ms mersi; pls te rog; plz te rog; thx mersi; sry scuze
    dc de ce; dak dacă; dk dacă; cv ceva; cnv cineva; cf ce faci; bn bine; nmc nimic; nmk nimic
    nush nu știu; nuj nu știu; vb vorbim; tb trebuie; trb trebuie; msj mesaj; ff foarte foarte
    npc n-ai pentru ce; cmf ce mai faci; btw apropo; mn mine; tn tine; cnd când; oki ochéi
""")
_ENDINGS = ("ul", "ului", "uri", "urile", "urilor")
# Names of people and tools: "hackerii", "serverele".
_ENDINGS_AFTER_ER = ("i", "ii", "ilor", "e", "ele", "elor")
_FORMS = {
    loan + ending: reading + ending
    for loan, reading in LOANS.items()
    for ending in ("", *_ENDINGS, *(_ENDINGS_AFTER_ER if loan.endswith("er") else ()))
}
WRITTEN = frozenset(_FORMS) | frozenset(CHAT)

_BEFORE_PLURAL = word_set("două niște aceste acele multe câteva alte")
_WORD = pattern(rf"({LETTER}{{1,30}})(?:-({LETTER}{{1,12}}))?(?:-({LETTER}{{1,6}}))?{WORD_END}")


def recognize(text: Text, at: int) -> list[Found] | None:
    match = _WORD.match(text.chars, at)
    if match is None:
        return None
    word, end = match[1], match.end(1)
    if word.lower() in CHAT and word[1:].islower() and _stands_alone(text, at, end):
        # "pt." is an abbreviation, and "ms." ends a sentence.
        stop = text.past_full_stop(end, may_end_sentence=not word.lower().startswith("pt"))
        return replace(at, stop, CHAT[word.lower()])
    # The river, and sieves.
    if word == "Bug" or (match[0] == "site" and text.word_before(at).text in _BEFORE_PLURAL):
        return None
    for last in range(match.lastindex or 1, 0, -1):
        if reading := _respell(text.chars[at : match.end(last)].lower()):
            return replace(at, match.end(last), reading)
    return None


def _respell(word: str) -> str | None:
    stem, _, ending = word.rpartition("-")
    return _FORMS.get(word) or (_FORMS.get(stem + ending) if stem in LOANS else None)


def _stands_alone(text: Text, at: int, end: int) -> bool:
    """Tell a word from part of a formula or a code, and from a symbol such as "Mn" or "Tb"."""
    if text.chars[at].isupper() and not text.starts_sentence(at):
        return False
    around = text.before(at, 1) + text.after(end, 1)
    return not re.search(r"[\d/_=-]", around) and text.word_before(at).text not in ("un", "în")
