"""Turn a file's bytes into clean text."""

import os
import re
import stat
import unicodedata

from charset_normalizer import from_bytes

from react_kit.files.errors import FileError
from react_kit.files.limits import MAX_FILE_BYTES, MAX_LINES, MB

CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
# Normalising is quadratic in a run of accents, so it goes in short pieces that end between words.
PIECE = re.compile(r".{1,100}\w{0,100}\W{0,30}", re.DOTALL)
FENCED = re.compile(r"\s*```(?:csv|tsv|jsonl?|markdown|md|text|txt)?[ \t]*(?=\n)")
SAVE_AGAIN = "Save it again as plain text, in UTF-8."


def read_text(path: str | os.PathLike[str], forbidden: re.Pattern[str] = CONTROL) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, in NFC and with \\n for line ends."""
    return checked(decode(path)[0], path, forbidden)


def checked(text: str, path: str | os.PathLike[str], forbidden: re.Pattern[str] = CONTROL) -> str:
    """Decoded text in NFC and with \\n for line ends. FileError if it is too long, or no text."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if control := forbidden.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise FileError(
            f"{path}, line {line}: plain text cannot hold the control character {control[0]!r}. "
            + SAVE_AGAIN
        )
    if text.count("\n") > MAX_LINES:
        raise FileError(f"{path}: the file is over the limit of {MAX_LINES:,} lines. Split it.")
    return compose(text)


def decode(path: str | os.PathLike[str]) -> tuple[str, str]:
    """A file's text as it stands, and the encoding that writes it back, with any BOM."""
    # Left to judge what looks like language, the library garbles short files and rejects tables.
    # With a one-byte sample and no threshold, it takes the first encoding that fits every byte.
    match = from_bytes(
        read_bytes(path),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise FileError(f"{path}: this is not UTF-8, UTF-16 or Windows-1252 text. {SAVE_AGAIN}")
    return str(match), "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        status = os.stat(path)  # noqa: PTH116 (a Path for each of 30,000 files is slow)
        if not stat.S_ISREG(status.st_mode):
            raise FileError(f"{path}: this is not an ordinary file. Give the path of a text file.")
        if status.st_size > MAX_FILE_BYTES:
            raise FileError(
                f"{path}: the file is over the limit of {MAX_FILE_BYTES // MB} MB. Split it."
            )
        with open(path, "rb") as file:  # noqa: PTH123
            return file.read()
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: str | os.PathLike[str], error: OSError) -> FileError:
    if isinstance(error, FileNotFoundError):
        return FileError(f"{path}: there is no such file or folder. Check the path.")
    return FileError(
        f"{path}: cannot open it ({error.strerror}). Check the path and its permissions, "
        "and close any program that has it open."
    )


def compose(text: str) -> str:
    """Spell each accented letter in one way (NFC), whichever way the computer saved it."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFC", piece) for piece in PIECE.findall(text))


def tidy(text: str) -> str:
    """The text on one line, with single plain spaces and nothing invisible."""
    return " ".join(compose(INVISIBLE.sub("", text)).split())


def unfenced(text: str) -> str:
    """The text without the code fence that a chat puts around a whole file. Lines keep place."""
    fence = FENCED.match(text)
    if fence and text.count("```") == 2 and text.rstrip().endswith("\n```"):
        return "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    return text
