"""Turn the names of months and weekdays in other languages into English. They come from Babel."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from fourfall._support.checks import quoted
from fourfall.dates.cleaning import normalised
from fourfall.dates.errors import AmbiguousDateError
from fourfall.dates.gregorian import MONTHS, WEEKDAYS

ENGLISH = "en"
LANGUAGES = (
    ENGLISH, "bg", "ca", "cs", "da", "de", "el", "es", "fi", "fr", "hr", "hu",
    "it", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sv", "tr", "uk",
)  # fmt: skip
_ALSO = {"de": ("de_AT",)}  # whose January is Jänner

_WORD = re.compile(r"[^\W\d_]+")
# The words for "of" and "the", for "year" after a year, and the endings of ordinal numbers before a
# month's name. A letter anywhere else beside a digit is a slip, as in 2O/11/2021.
_FILLER = re.compile(
    r"\b(?:del?|den|le|el|il|dnia|feira)\b|\bd['’]"
    r"|(?<=\d{4}) ?(?:roku|года|року|[rгр])\b\.?"  # noqa: RUF001
    r"|(?<=\d)(?:er|re|ste|e|\.?°)(?=\.? [^\W\d])"
)
_SPANISH_ORDINAL = re.compile(r"º|(?<=\b1)o(?= de )")  # Normalising would make it a letter o.

Names = dict[str, dict[str, list[str]]]
"""For each word, the English names that it stands for, and the languages in which it does."""


def checked_language(language: str) -> str:
    """A region, as in "pt-BR", is left out."""
    code = re.split(r"[-_]", str(language).lower())[0]
    if code not in LANGUAGES:
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}; not {quoted(language)}")
    return code


def in_english(text: str, language: str | None) -> str:
    """With no `language`, each word may be from any."""
    names = _names((language,) if language else LANGUAGES)

    def translated(word: re.Match[str]) -> str:
        meanings = names.get(_folded(word[0]), {word[0]: []})
        if len(meanings) > 1:
            each = [f"{name} in {', '.join(codes)}" for name, codes in meanings.items()]
            reason = f"{quoted(word[0])} is {' but '.join(each)}"
            raise AmbiguousDateError(f"{reason}; pass --language", reason=reason)
        return next(iter(meanings))

    text = normalised(_SPANISH_ORDINAL.sub("°", text)).replace("\u0307", "")
    return _WORD.sub(translated, _FILLER.sub(" ", text))


@cache
def _names(languages: tuple[str, ...]) -> Names:
    names: Names = defaultdict(dict)
    for language in languages:
        for spelling, english in dict.fromkeys(_spellings(language)):
            codes = names[spelling].setdefault(english, [])
            codes.append(language)
    return dict(names)


def _spellings(language: str) -> list[tuple[str, str]]:
    """Short weekdays are left out, since many of them are also short months."""
    from babel import Locale

    pairs = []
    for locale in map(Locale.parse, (language, *_ALSO.get(language, ()))):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                pairs += [
                    (name, MONTHS[n - 1]) for n, name in locale.months[context][width].items()
                ]
            pairs += [(name, WEEKDAYS[n]) for n, name in locale.days[context]["wide"].items()]
    words = [(_WORD.findall(_FILLER.sub(" ", name.lower())), english) for name, english in pairs]
    return [(_folded(found[0]), english) for found, english in words if found]


def _folded(word: str) -> str:
    """Without case or accents, which people often leave out."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("\u0131", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
