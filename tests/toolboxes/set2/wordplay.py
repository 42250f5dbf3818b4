"""String tools, because language models cannot count letters."""

SPANISH = {"dog": "perro", "butterfly": "mariposa", "window": "ventana", "cheese": "queso", "big": "grande", "quick": "veloz"}
GERMAN = {"dog": "Hund", "butterfly": "Schmetterling", "window": "Fenster", "cheese": "Käse", "big": "groß", "quick": "schnell"}


def count_words(text: str) -> int:
    """Number of words in the text."""
    return len(text.split())


def count_letter(word: str, letter: str) -> int:
    """How often a letter occurs in a word."""
    return word.lower().count(letter.lower())


def length(text: str) -> int:
    """Number of characters in the text."""
    return len(text)


def reverse(text: str) -> str:
    """Spell the text backwards."""
    return text[::-1]


def translate(word: str, language: str) -> str:
    """Translate one English word into Spanish or German."""
    table = {"spanish": SPANISH, "german": GERMAN}.get(language.lower())
    if table is None:
        raise ValueError(f"unsupported language: {language}")
    if word.lower() not in table:
        raise ValueError(f"{word} is not in the dictionary")
    return table[word.lower()]


TOOLS = [count_words, count_letter, length, reverse, translate]
CHANGING = []
