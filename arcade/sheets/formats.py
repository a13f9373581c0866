"""What the usual number formats of an .xlsx make of a value."""

import calendar
import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

SHORT_DATE = "mm-dd-yy"  # openpyxl's name for the format that each country shows in its own way
# Quoted or escaped text, a currency, a colour, padding, and signs that stand for themselves.
_LITERAL = r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[A-Za-z]{3,}\]|[_*].|([-+ ()$€£¥₩])'
_DIGITS = r"(?P<whole>[#,0]*[#0])(?:\.(?P<places>0*)(?P<spare>#*))?(?P<power>E\+00)?"
_NUMBER = rf"{_LITERAL}|(?P<fraction># \?+/(?P<below>\?+))|{_DIGITS}|(?P<percent>%)|(?P<other>.)"
_DATE = rf"{_LITERAL}|(?P<code>AM/PM|y+|m+|d+|h+|s+)|(?P<mark>[.,:/년월일])|(?P<other>.)"


def shown(value: object, form: str, is_german: bool) -> str:
    """Raises ValueError for a format that it does not know."""
    if isinstance(value, str | bool):
        return value if isinstance(value, str) else str(value).upper()
    if isinstance(value, datetime | time):
        short = "dd.mm.yyyy" if is_german else "yyyy-mm-dd"
        return _date(value, short if form == SHORT_DATE else form.split(";")[0])
    if not isinstance(value, int | float):
        raise ValueError(form)
    text = _number(Decimal(f"{value:.15g}"), form)
    swapped = re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: "," if mark[0] == "." else ".", text)
    return swapped if is_german else text


def _number(value: Decimal, form: str) -> str:
    if form.lower() in ("general", "@"):
        return f"{value:f}"
    sections = form.split(";")  # for above zero, below it, and zero
    section = 1 if value < 0 and sections[1:] else 2 if value == 0 and sections[2:] else 0
    parts = [*re.finditer(_NUMBER, sections[section])]
    if sum(bool(part["whole"] or part["fraction"]) for part in parts) > 1:
        raise ValueError(form)
    size = abs(value) * 100 ** sum(bool(part["percent"]) for part in parts)
    text = "".join(
        _digits(size, part) if part["whole"] or part["fraction"] else _text(part) for part in parts
    )
    return f"-{text}" if value < 0 and not section else text


def _digits(size: Decimal, part: re.Match[str]) -> str:
    if part["fraction"]:
        whole, rest = divmod(Fraction(size).limit_denominator(10 ** len(part["below"]) - 1), 1)
        return f"{whole or ''} {rest or ''}".strip() or "0"
    places, spare = len(part["places"] or ""), len(part["spare"] or "")
    if part["power"]:
        return f"{float(size):.{places}E}"
    rounded = size.scaleb(places + spare).to_integral_value(ROUND_HALF_UP).scaleb(-places - spare)
    digits, _, decimals = f"{rounded:.{places + spare}f}".partition(".")
    digits = digits.lstrip("0").zfill(part["whole"].count("0"))
    decimals = decimals.rstrip("0").ljust(places, "0")
    grouped = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits) if "," in part["whole"] else digits
    return f"{grouped}.{decimals}" if decimals else grouped


def _date(value: datetime | time, form: str) -> str:
    parts = [*re.finditer(_DATE, form, re.IGNORECASE)]
    codes = "".join(part["code"][0].lower() if part["code"] else "" for part in parts)
    numbers = {"h": (value.hour - 1) % 12 + 1 if "a" in codes else value.hour, "s": value.second}
    words = {"am/pm": "AM" if value.hour < 12 else "PM"}
    if isinstance(value, datetime):
        numbers |= {"d": value.day, "m": value.month}
        words |= {"yy": f"{value:%y}", "yyyy": str(value.year)}
        words |= {"mmm": calendar.month_abbr[value.month], "mmmm": calendar.month_name[value.month]}
        words |= {"ddd": calendar.day_abbr[value.weekday()], "dddd": calendar.day_name[value.weekday()]}
    text, at = "", 0
    for part in parts:
        if not (code := (part["code"] or "").lower()):
            text += _text(part)
            continue
        is_minute = code in ("m", "mm") and (codes[:at].endswith("h") or codes[at + 1 :].startswith("s"))
        if code not in words and not (is_minute or (len(code) <= 2 and code[0] in numbers)):
            raise ValueError(form)
        text += words.get(code) or str(value.minute if is_minute else numbers[code[0]]).zfill(len(code))
        at += 1
    return text


def _text(part: re.Match[str]) -> str:
    if part["other"]:
        raise ValueError(part.string)
    return "".join(filter(None, part.groups()))
