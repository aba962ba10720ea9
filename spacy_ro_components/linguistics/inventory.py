"""The phonemes of Romanian in IPA. Voices are trained on exactly these symbols."""

VOWELS = ("a", "e", "i", "o", "u", "ə", "ɨ")
GLIDES = ("j", "w", "e̯", "o̯")
# The whispered final -i of "lupi", "ochi" and "cinci".
PALATAL = "ʲ"
CONSONANTS = (
    *("p", "b", "t", "d", "k", "ɡ"),
    *("t͡s", "t͡ʃ", "d͡ʒ"),
    *("f", "v", "s", "z", "ʃ", "ʒ", "h"),
    *("m", "n", "l", "r"),
)
PHONEMES = (*VOWELS, *GLIDES, PALATAL, *CONSONANTS)

# Written before a stressed vowel, in the same string: ["k", "ˈa", "s", "ə"].
STRESS = "ˈ"
