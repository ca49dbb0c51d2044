"""Reading one table of a config, so that each mistake is refused under its key."""

from collections.abc import Collection, Mapping
from typing import Any

from cardscore import ConfigError
from cardscore_plugins.formulas import Formula

from . import limits


class TableReader:
    def __init__(self, key: str, table: object, keys: Collection[str] | None = None) -> None:
        """Without `keys`, it may have any."""
        self.key = key
        if not isinstance(table, Mapping):
            raise ConfigError(f"it must be a table, not {shown(table)}").at(key)
        self.given = {str(name): value for name, value in table.items()}
        for name in self.given.keys() - keys if keys else ():
            raise ConfigError.unknown("key", name, keys or ()).at(key)

    def mistake(self, name: str, wanted: str) -> ConfigError:
        found = f", not {shown(self.given[name])}" if name in self.given else ""
        return ConfigError(f"it must be {wanted}{found}").at(f"{self.key}.{name}")

    def table(self, name: str, keys: Collection[str] | None = None) -> "TableReader":
        return TableReader(f"{self.key}.{name}", self.given.get(name, {}), keys)

    def whole(self, name: str, default: int | None, least: int, most: int) -> int:
        value = self.given.get(name, default)
        if type(value) is not int or not least <= value <= most:
            limit = "up" if most >= 10**9 else f"to {most:,}"
            raise self.mistake(name, f"a whole number from {least:,} {limit}")
        return value

    def number(self, name: str, default: float) -> float:
        value = self.given.get(name, default)
        if type(value) not in (int, float) or not 0 <= value < 1e100:
            raise self.mistake(name, "a number from 0 up")
        return float(value)

    def switch(self, name: str, default: bool) -> bool:
        if type(value := self.given.get(name, default)) is not bool:
            raise self.mistake(name, "true or false")
        return value

    def names(self, name: str, most: int) -> tuple[str, ...]:
        value = self.given.get(name, [])
        names = [value] if isinstance(value, str) else value
        if not (isinstance(names, list) and all(isinstance(each, str) for each in names)):
            raise self.mistake(name, "a list of rules' names")
        if len(names) > most:
            raise self.mistake(name, f"a list of at most {most:,} names")
        return tuple(names)

    def formula(self, name: str, default: str) -> Formula:
        value = self.given.get(name, default)
        if type(value) not in (int, float, str):
            raise self.mistake(name, "a number or a formula")
        return Formula(str(value), f"{self.key}.{name}")

    def price(self, name: str, default: int | None) -> int | Formula:
        if isinstance(value := self.given.get(name), str):
            return Formula(value, f"{self.key}.{name}")
        return self.whole(name, default, 0, limits.MONEY)

    def text(self, name: str, most: int) -> str:
        value = self.given.get(name, "")
        if not isinstance(value, str) or len(value) > most:
            raise self.mistake(name, f"text of at most {most:,} characters")
        return value

    def share_range(self, name: str) -> tuple[float, float]:
        value: Any = self.given[name]
        is_pair = isinstance(value, list) and len(value) == 2
        are_numbers = is_pair and all(type(end) in (int, float) for end in value)
        if not (are_numbers and 0 <= value[0] <= value[1] <= 1):
            raise self.mistake(name, "[low, high], from 0 to 1, such as [0.35, 0.45]")
        return value[0], value[1]


def shown(value: object) -> str:
    if isinstance(value, int) and abs(value) >= 10**60:
        return "so long a number"
    text = f'"{value}"' if isinstance(value, str) else repr(value)
    text = text.lower() if isinstance(value, bool) else text
    return text if len(text) <= 60 else f"{text[:59]}…"
