from dataclasses import dataclass

from cardscore_core import Rules, hookimpl


@dataclass(frozen=True)
class MergedSuits:
    """Hearts and diamonds are one suit; so are spades and clubs."""

    groups: tuple[tuple[str, ...], ...] = (("hearts", "diamonds"), ("spades", "clubs"))

    def __post_init__(self) -> None:
        if any(len(set(group)) < 2 for group in self.groups):
            raise ValueError("each of the groups needs at least two suits")

    @hookimpl
    def describe(self, rules: Rules) -> str:
        groups = [" and ".join(map(rules.suit, group)) for group in self.groups]
        return f"One suit: {'; '.join(groups)}"

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        groups = [{rules.suit(name) for name in group} for group in self.groups]
        return rules.replace(suit_groups=[*rules.suit_groups, *groups])
