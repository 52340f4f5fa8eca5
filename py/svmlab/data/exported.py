"""What marks our own table of results, so that it opens again as the data it came from."""

from svmlab.data.cells import fold, is_number
from svmlab.text import LANGUAGES, message, plain

# A spreadsheet runs a cell that starts with one of these. The apostrophe is here so that unguard is exact.
_ACTIVE = ("=", "+", "-", "@", "'")


def result_names(language: str) -> list[str]:
    return ["λ", "ξ", plain(message("data.role"), language)]


def is_exported(header: list[str]) -> bool:
    ending = header[-3:]
    return len(header) >= 5 and ending[0] == "λ" and any(ending == result_names(each) for each in LANGUAGES)


def guard(text: str) -> str:
    is_signed_number = text.startswith(("+", "-")) and is_number(text)
    return "'" + text if fold(text).startswith(_ACTIVE) and not is_signed_number else text


def unguard(text: str) -> str:
    return text.removeprefix("'")
