"""The `cardscore` command, and the flags that a command from another package can share."""

from ._flags import (
    RuleFlags,
    SituationFlags,
    json_flag,
    rule_flags,
    seed_flag,
    situation_flags,
    workers_flag,
)
from ._main import main
from ._sweep import sweep_flag

__all__ = [
    "RuleFlags", "SituationFlags", "json_flag", "main", "rule_flags", "seed_flag",
    "situation_flags", "sweep_flag", "workers_flag",
]  # fmt: skip
