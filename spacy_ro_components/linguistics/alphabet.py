"""The names of the letters, for spelling a word out."""

_NAMES = """a:a ă:ă â:â b:be c:ce d:de e:e f:ef g:ge h:haș i:i î:î j:je k:ca l:el m:em n:en o:o p:pe
q:chiu r:er s:es ș:șe t:te ț:țe u:u v:ve w:dublu_ve x:ics y:igrec z:ze"""
LETTER_NAMES = {pair[0]: pair[2:].replace("_", " ") for pair in _NAMES.split()}
