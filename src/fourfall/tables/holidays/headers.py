"""What the title of a column says about its part in a table of holidays."""

import re
from enum import Enum, auto


class Role(Enum):
    START = auto()
    END = auto()
    OBSERVED = auto()
    YEAR = auto()  # one of several columns of dates, each titled with its year
    START_TIME = auto()
    END_TIME = auto()
    LENGTH = auto()
    IS_OFF = auto()
    IS_OPEN = auto()
    IS_PART_DAY = auto()
    STATUS = auto()
    NAME = auto()
    BOOKKEEPING = auto()  # such as when the row was last updated
    OTHER = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HOLIDAY_WORDS = (
    r"holiday|closure|closed|shutdown|days? off|feiertag|ferien|férié|festiv|feriado|feestdag"
    r"|święta|helgdag|helligdag|svátky|праздник"
)
# These say that a date is about the list itself, and is not one of its holidays.
BOOKKEEPING_WORDS = (
    r"updated?|modified|changed|edited|revised|reviewed|created|made|added|entered|exported"
    r"|generated|printed|published|issued|announced|approved|reminder|timestamp|as of|stand"
    r"|aktualisiert|geändert|erstellt|erinnerung|mise? à jour|modifié|actualizado|aggiornato"
    r"|atualizado|bijgewerkt|gewijzigd"
)

_DATE_WORDS = _words("date dates datum fecha data dato päivä дата tarih 日付 日期 날짜")
_FILLERS = _DATE_WORDS | _words(
    "day tag jour de di da of on the holiday closed closure inclusive incl einschließlich"
    " yyyy mm dd d m y"
)
_STARTS = _words(
    "from start starts starting begin begins beginning first dtstart von vom ab beginn beginnt"
    " anfang erster du début debut desde inicio início dal inizio van vanaf od från fra alkaa"
    " с от начало начала"  # noqa: RUF001
)
_ENDS = _words(
    "to end ends ending until till through thru last finish dtend bis ende endet letzter au à fin"
    " jusqu hasta a al final fine até fim término tot einde eind t/m do koniec konec til slut"
    " slutt päättyy по до конец окончание окончания"
)
_TIME_WORDS = _words("time zeit uhrzeit um heure hora ora tijd")
_TITLES = {
    Role.LENGTH: r"(?:(?:number|no) of )?days|duration(?: days)?|length|tage|dauer|jours|días",
    Role.IS_OFF: r"(?:is |office )?(?:closed|day off|off day)|is (?:public )?holiday|arbeitsfrei",
    Role.IS_OPEN: r"(?:is )?(?:(?:office )?open|(?:work|working|business|trading) ?day)",
    Role.IS_PART_DAY: r"(?:is )?(?:half day|early clos(?:e|ing))",
    Role.STATUS: r"(?:office )?status|(?:holiday )?type|category|kind",
    Role.OBSERVED: r".*\b(?:observed|observance date|substitute|in lieu|ersatztag|observé).*",
    Role.BOOKKEEPING: rf".*\b(?:{BOOKKEEPING_WORDS})\b.*",
    Role.YEAR: r"(?:dates? )?(?:in )?\d{4}(?: dates?)?",
    Role.NAME: rf"(?:\w+ )?(?:name|(?:{HOLIDAY_WORDS})\w*)|subject|summary|title|event|occasion"
    r"|betreff|bezeichnung|(?:nom|nombre|nome|naam|nazwa)\b.*",
}


def role_of(title: str) -> Role:
    words = _split(title)
    telling = set(words) - _FILLERS - _TIME_WORDS - {"am"}
    is_time = bool(_TIME_WORDS.intersection(words)) and _DATE_WORDS.isdisjoint(words)
    # All of the title must say so: "Applies to" ends no range.
    if telling and telling <= _ENDS:
        return Role.END_TIME if is_time else Role.END
    if telling and telling <= _STARTS:
        return Role.START_TIME if is_time else Role.START
    if not telling and _DATE_WORDS.intersection(words):
        return Role.START
    phrase = " ".join(words)
    return next((role for role, text in _TITLES.items() if re.fullmatch(text, phrase)), Role.OTHER)


def _split(title: str) -> list[str]:
    """Also parts the words of EndDate, end_date and Enddatum."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\w{3})(?<![Uu]p)(?=dat(?:e|um|o)\b)", " ", title)
    return re.findall(r"t/m|[^\W_]+", spaced.lower())
