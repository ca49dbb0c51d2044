"""From measurements to figures and verdicts."""

from dataclasses import dataclass, field
from statistics import median

from kinds import MOST_LOSS, Limit, Timed
from rows import ROWS


@dataclass
class Verdict:
    figures: dict = field(default_factory=dict)
    """The text of each of the row's figures, by its label."""
    notes: list = field(default_factory=list)
    misses: list = field(default_factory=list)

    def check(self, label, figure, limit, more_is_better=False):
        def falls_short(bound):
            return bound is not None and (figure < bound if more_is_better else figure > bound)

        if falls_short(limit.floor):
            self.misses.append(f"{label}: {figure:.4g}, and the floor is {limit.floor:.4g}")
        elif falls_short(limit.aim):
            self.notes.append(f"{label}: the aim is {limit.aim:g}")


def number(value):
    return (
        f"{value:,.0f}" if value >= 100 else f"{float(f'{value:.2g}'):.10f}".rstrip("0").rstrip(".")
    )


def duration(seconds):
    for scale, unit in (1, "s"), (1e-3, "ms"), (1e-6, "µs"):
        if seconds >= scale:
            return f"{number(seconds / scale)} {unit}"
    return f"{number(seconds * 1e9)} ns"


def peers_of(row):
    """Each peer of a timed row, with its limits by phase."""
    peers = [(row.peer, {"fresh": row.fresh, "warm": row.warm})]
    if row.also:
        peers.append((row.also[0], {"fresh": row.also[1], "warm": Limit()}))
    return peers


def judge(result):
    row = ROWS[result["name"]]
    if "error" in result:
        return Verdict(misses=[result["error"]])
    if isinstance(row, Timed):
        return judge_rounds(row, result["rounds"])
    return judge_readings(row, result["readings"])


def judge_rounds(row, rounds):
    verdict = Verdict()
    for phase, column in ("fresh", "First time"), ("warm", "Warm"):
        times = [each[phase] for each in rounds if phase in each]
        if not times:
            continue
        seconds = median(time["ours"] for time in times)
        parts = [duration(seconds)]
        for peer, limits in peers_of(row):
            figure = median(peer.figure(time["ours"], time[peer.unit]) for time in times)
            parts.append(f"{number(figure)} {peer.unit}")
            verdict.check(f"{phase}, {peer.unit}", figure, limits[phase], peer.is_rate)
        verdict.figures[column] = ", ".join(parts)
        if phase == "warm" and row.count > 1:
            verdict.figures["Each, warm"] = duration(seconds / row.count)
        for side in "reference", "twin":
            if ratios := [time["ours"] / time[side] for time in times if side in time]:
                other = "the reference" if side == "reference" else f'"{row.costs_as.name}"'
                label, spread = f"{phase}, × the time of {other}", sorted(ratios)
                verdict.notes.append(
                    f"{label}: {median(ratios):.3g} ({spread[0]:.3g} to {spread[-1]:.3g})"
                )
                if side == "twin" and phase != "warm" and row.only_warm_as_twin:
                    continue
                most_over = MOST_LOSS if side == "reference" else row.most_over_twin
                slack = row.slack / median(time[side] for time in times if side in time)
                verdict.check(label, median(ratios), Limit(1 + most_over + slack))
    return verdict


def judge_readings(row, readings):
    ours = readings["ours"]
    verdict = Verdict({"Figure": f"{ours:.3g} {row.unit}".replace(" %", "%")})
    verdict.check(row.unit, ours, row.limit, row.more_is_better)
    if "reference" in readings:
        theirs = readings["reference"]
        if row.most_drop is not None:
            floor = round(theirs - row.most_drop, 6)
        else:
            floor = theirs * (1 - MOST_LOSS if row.more_is_better else 1 + MOST_LOSS)
        verdict.notes.append(f"the reference: {theirs:.3g}")
        verdict.check(f"{row.unit} beside the reference", ours, Limit(floor), row.more_is_better)
    return verdict


def as_text(result):
    verdict = judge(result)
    lines = [f"{column}: {text}" for column, text in verdict.figures.items()]
    lines += verdict.notes + [f"MISSED: {miss}" for miss in verdict.misses]
    return "\n    ".join([result["name"], *lines])
