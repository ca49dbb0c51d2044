"""The `cardscore` command, and the flags that a command from another package can share."""

from ._flags import RuleFlags, SituationFlags, json_flag, rule_flags, seed_flag, situation_flags
from ._main import main

__all__ = [
    "RuleFlags", "SituationFlags", "json_flag", "main", "rule_flags", "seed_flag",
    "situation_flags",
]  # fmt: skip
