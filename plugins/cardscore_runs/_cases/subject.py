"""A ruleset for which cases are written: the game's own, or that with some of its items."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from cardscore import Engine, InputError, Result

from .situations import Situation

Case: TypeAlias = dict[str, Any]
Outcome: TypeAlias = tuple[Any, ...] | None

_OF_A_STEP = ("plugin", "kind", "text", "zone", "indexes", "amount", "points", "mult")


class Subject:
    def __init__(self, config: Mapping[str, Any], local: Mapping[str, Any]) -> None:
        """A config with only the named rules that it lists."""
        listed = {e if isinstance(e, str) else e["name"] for e in config["classifiers"]}
        rules = {name: rule for name, rule in config.get("rules", {}).items() if name in listed}
        self.config = {key: part for key, part in {**config, "rules": rules}.items() if part}
        self.config["classifiers"], self._local = config["classifiers"], local
        self.engine = Engine.from_config(self.config, plugins=local)

    def changed(self, **parts: Any) -> "Subject | None":
        """None if that config doesn't load."""
        try:
            return Subject(self.config | parts, self._local)
        except InputError:
            return None

    def outcome(self, situation: Situation) -> Outcome:
        """All that a case expects."""
        result = situation.scored(self.engine)
        return (result.points, result.mult, *_expected(result).values()) if result else None

    def case(self, id: str, situation: Situation, others: Sequence["Subject"] = ()) -> Case:
        """Without the facts and the like on which neither this ruleset nor the others depend."""
        situation = self._trimmed(situation, [self, *others])
        result = situation.scored(self.engine)
        assert result
        data = result.to_dict()
        given = {
            "play": self.engine.format(situation.play),
            "held": self.engine.format(situation.held),
        }
        context = {key: getattr(situation, key) for key in ("history", "facts", "state", "luck")}
        expect = {key: data[key] for key in ("hand", "points", "mult", "exact") if key in data}
        return {
            "id": id,
            "config": self.config,
            **{key: part for key, part in (given | context).items() if part},
            "expect": expect | _expected(result),
            "steps": [{key: step[key] for key in _OF_A_STEP} for step in data["steps"]],
        }

    def _trimmed(self, situation: Situation, subjects: Sequence["Subject"]) -> Situation:
        wanted = [subject.outcome(situation) for subject in subjects]
        for part in "history", "facts", "state":
            for key in getattr(situation, part):
                rest: Any = {k: v for k, v in getattr(situation, part).items() if k != key}
                shorter = situation._replace(**{part: rest})
                if [subject.outcome(shorter) for subject in subjects] == wanted:
                    situation = shorter
        return situation


def _expected(result: Result) -> dict[str, Any]:
    data = result.to_dict(steps=False)
    expect = {key: data[key] for key in ("hand", "score", "scoring")}
    expect |= {"changes": data.get("changes", []), "state": result.state}
    if result.worst != result.best and result.mean_is_exact:
        expect["mean"] = result.to_dict()["mean"]
    return expect
