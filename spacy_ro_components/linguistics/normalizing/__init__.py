"""Written forms that are not words, put into words: "2 km" -> "doi kilometri".

There is one module for each class of token. Its `recognize(text, at)` returns what it finds
at an offset as data, and that data's `say()` puts it into words. `scanner` tries the classes
in order, and `alignment` shares their words out among the tokens of any tokenizer.
"""
