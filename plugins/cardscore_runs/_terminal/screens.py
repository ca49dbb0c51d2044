"""What the player is shown. Nothing here changes the run."""

import shutil
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from cardscore import Card, Result, Step
from cardscore.cli.console import readable, style
from cardscore.games import Table, highest_first, labels_of
from cardscore_core.numbers import exact

from .._config.records import Item
from .._run import Run


def _width() -> int:
    return max(min(shutil.get_terminal_size().columns, 100), 40)


def money(amount: float) -> str:
    return f"-${-amount:,}" if amount < 0 else f"${amount:,}"


def number(score: int) -> str:
    return f"{score:,}" if abs(score) < 10**18 else readable(score)


def say_wrapped(table: Table, text: str) -> None:
    for line in textwrap.wrap(text, _width(), break_on_hyphens=False):
        table.say(line)


def heading(table: Table, text: str) -> None:
    table.say()
    table.say(style(_padded(f"== {text} ", _width(), "="), bold=True))


def name_of(thing: Item) -> str:
    """Its title; without one, its id."""
    return thing.title if thing.title != thing.name else thing.id or thing.name


def pocket_label(place: int) -> str:
    return f"p{place + 1}"


def choice_labels(run: Run) -> list[str]:
    """Numbers from 1, or letters if the choices are numbers themselves."""
    cards = [choice.card for choice in run.choices if choice.card]
    return labels_of(cards) if cards else [str(n + 1) for n in range(len(run.choices))]


def _padded(text: str, width: int, fill: str = " ") -> str:
    return text + fill * (width - cell_len(text))


def _rows(table: Table, rows: Sequence[tuple[str, str, str]], colour: str = "cyan") -> None:
    """Each row is a label, a name and a text, which wraps beside the two."""
    labels, names = (max((cell_len(row[n]) for row in rows), default=0) for n in (0, 1))
    names = min(names, _width() // 3)
    indent = 2 + labels + 1 + names + 2
    for label, name, text in rows:
        first, *rest = textwrap.wrap(text, _width() - indent, break_on_hyphens=False) or [""]
        if cell_len(name) > names:
            first, rest = "", [first, *rest]
        padded = _padded(name, names + 1)
        table.say(f"  {label.ljust(labels)}", style(padded, fg=colour), first)
        for line in rest:
            table.say(" " * (indent - 1), line)


def _row(label: str, thing: Item, *remarks: str | None) -> tuple[str, str, str]:
    said = ", ".join(filter(None, remarks))
    return label, f"{thing.icon} {name_of(thing)}".strip(), thing.text + (said and f" ({said})")


def _takes(thing: Item) -> str | None:
    """A rule that describes itself has said so already."""
    fewest, most = thing.choose
    count = f"{fewest} to {most}" if fewest < most else str(most)
    return f"choose {count}" if most and not thing.text.startswith("Choose ") else None


def _kind(run: Run, thing: Item) -> list[str | None]:
    usual = next(iter(run.rarities), None)
    kind = {"upgrade": "takes no slot", "consumable": "one use", "pack": "opens at once"}
    return [None if thing.rarity == usual else thing.rarity, kind.get(thing.kind), _takes(thing)]


def _holdings(table: Table, run: Run) -> None:
    def sale(thing: Item) -> str | None:
        if run.phase != "shop":
            return None
        price = thing.sells_for
        return "can't be sold now" if price is None else f"sells for {money(price)}"

    items, pocket, is_shopping = run.items, run.pocket, run.phase != "round"
    if items or is_shopping:
        table.say(f"Items ({len(items)} of {run.slots} slots)" + ("" if items else ": none"))
        _rows(table, [_row(str(place), item, sale(item)) for place, item in enumerate(items, 1)])
    if upgrades := run.upgrades:
        copies, first = Counter(u.name for u in upgrades), {u.name: u for u in upgrades[::-1]}
        table.say("Upgrades")
        _rows(table, [_row(f"{count}×", first[name]) for name, count in copies.items()])
    if pocket or (is_shopping and run.pockets):
        table.say(f"Pocket ({len(pocket)} of {run.pockets})" + ("" if pocket else ": empty"))
        _rows(table, [_row(pocket_label(n), c, _takes(c), sale(c)) for n, c in enumerate(pocket)])


def _boss(table: Table, label: str, boss: Item) -> None:
    table.say(label)
    _rows(table, [_row("!", boss)], colour="red")


def opening(table: Table, run: Run) -> None:
    if run.title:
        heading(table, run.title)
    for paragraph in filter(str.strip, run.story.split("\n\n")):
        say_wrapped(table, " ".join(paragraph.split()))


def round_opening(table: Table, run: Run) -> None:
    played = run.round
    heading(table, f"Round {played.number} of {len(run.targets)}")
    if later := [number for number in run.boss_rounds if number > played.number]:
        table.say(f"The next boss comes in round {later[0]}.")
    _, *own = played.engine.describe(played.state).items()
    held = {item.id for item in (*run.items, *run.upgrades, *run.pocket, run.boss) if item}
    if rules := [("", id, text) for id, text in own if id not in held]:
        table.say("Rules")
        _rows(table, rules)


def position(table: Table, run: Run) -> None:
    played = run.round
    table.say()
    if boss := run.boss:
        _boss(table, "Boss", boss)
    _holdings(table, run)
    swaps = "Rerolls" if played.engine.rules.dice else "Discards"
    status = [
        f"Total {number(played.total)} of {number(played.target or 0)}",
        f"Plays {played.hands_left}",
        f"{swaps} {max(played.discards_left or 0, 0)}",
        f"Money {money(run.money)}",
    ]
    table.say(style(" | ".join(status), bold=True))
    _own_facts(table, run)
    if played.shared:
        table.say(
            "Shared:  ", [card.replace(tags=card.tags - {"shared"}) for card in played.shared]
        )
    table.show_hand("You hold:", played.hand)


def _own_facts(table: Table, run: Run) -> None:
    facts = (f"{name.replace('_', ' ')}: {_fact(value)}" for name, value in run.own_facts.items())
    say_wrapped(table, " | ".join(text[0].upper() + text[1:] for text in facts))


def _fact(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(_fact, value)) or "none"
    return readable(exact(value)) if isinstance(value, int | float) else str(value) or "none"


def preview(table: Table, run: Run, result: Result) -> None:
    table.explain(result)
    needed = (run.round.target or 0) - run.round.total
    verdict = f"would leave {number(needed - result.worst)} to go"
    if result.best >= needed:
        verdict = "would win the round" if result.worst >= needed else "could win the round"
    table.say(f"That {verdict}. Nothing was played.")


def preview_of_a_use(table: Table, steps: Sequence[Step]) -> None:
    for step in steps:
        say_wrapped(table, f"  {step.text}")
    table.say("Nothing was used." if steps else "That would change nothing. Nothing was used.")


def payout(table: Table, run: Run) -> None:
    """The end of the round that was played last."""
    played = run.round
    events = [event for event in run.log if event.round == played.number]
    table.say()
    verdict = "is won" if played.won else "is lost"
    totals = f"with {number(played.total)} of {number(played.target or 0)}"
    table.say(style(f"Round {played.number} {verdict}, {totals}.", bold=True))
    if not played.won:
        return
    sums = defaultdict[str, float](int)
    for event in events:
        if event.kind in ("income", "payout"):
            sums[run.title_of(event.name) or "for the round"] += event.money
    lines = [(name, f"{'+' * (amount >= 0)}{money(amount)}") for name, amount in sums.items()]
    lines.append(("you have", money(run.money)))
    width = max(cell_len(name) for name, _ in lines)
    for name, amount in lines:
        table.say(f"  {_padded(name, width)}", amount.rjust(6))
    for event in events:
        if event.kind == "retire":
            table.say(f"{run.title_of(event.name)} is used up.")


def shop(table: Table, run: Run) -> None:
    coming = run.round.number + 1
    heading(table, f"Shop, before round {coming} of {len(run.targets)}")
    table.say(f"The next target is {number(run.targets[coming - 1])}.")
    if boss := run.boss:
        _boss(table, "The next boss", boss)
    _holdings(table, run)
    rows = [
        _row(f"{place} {money(offer.price):>3}", offer, *_kind(run, offer))
        for place, offer in enumerate(run.offers, 1)
    ]
    table.say("Offers" + ("" if rows else ": none"))
    _rows(table, rows, "green")
    prices = {"Money": run.money, "Reroll": run.reroll_price, "Remove a card": run.remove_price}
    status = [f"{label} {money(price)}" for label, price in prices.items() if price is not None]
    table.say(style(" | ".join(status), bold=True))
    _own_facts(table, run)


def pack(table: Table, run: Run) -> None:
    heading(table, f"Pick {run.picks_left} of {len(run.choices)}")
    choices = list(zip(choice_labels(run), run.choices, strict=True))
    if cards := [(label, choice.card) for label, choice in choices if choice.card]:
        table.say("These may join your deck")
        for label, card in cards:
            table.say(f"  {label}", [card])
    else:
        _holdings(table, run)
        table.say("Choices")
        _rows(table, [_row(n, choice, *_kind(run, choice)) for n, choice in choices], "green")


def deck(table: Table, run: Run) -> None:
    in_round = run.phase == "round"
    cards = run.round.view().unseen if in_round else run.deck
    title = f"{'Still to be drawn' if in_round else 'Your deck'}: {len(cards)} cards"
    table.say(f"Each die has {len(cards)} faces" if run.engine.rules.dice else title)
    notation = run.engine.rules.notation
    for suits in dict.fromkeys(card.suits for card in cards):
        group = [card for card in cards if card.suits == suits]
        line, room = list[Card](), _width() - 2
        for card in (group[place] for place in highest_first(group)):
            if line and (room := room - len(notation.format(card)) - 2) < 0:
                table.say(" ", line)
                line, room = [], _width() - 2 - len(notation.format(card))
            line.append(card)
        table.say(" ", line)


def hands(table: Table, run: Run) -> None:
    history, rows = run.round.history, []
    for hand, text in run.engine.describe_hands().items():
        times = f", played {history[hand]}×" if history.get(hand) else ""
        rows.append(("", hand, text + times))
    _rows(table, rows)


def summary(table: Table, run: Run) -> None:
    verdict = f"The run is lost in round {run.round.number}"
    heading(table, "The run is won" if run.won else verdict if run.phase == "over" else "So far")
    rows = [["round", "target", "total", "boss"]]
    for each in rounds_of(run):
        rows.append([*(number(each[key]) for key in rows[0][:3]), run.title_of(each["boss"] or "")])
    widths = [max(len(row[column]) for row in rows) + 1 for column in range(3)]
    for *figures, boss in rows:
        table.say(*map(str.rjust, figures, widths), f" {boss}")
    if best := max((e for e in run.log if e.kind == "play"), key=lambda e: e.score, default=None):
        say_wrapped(table, f"Best play: {best.cards}, {best.name}, {number(best.score)}")
    names = list(map(name_of, (*run.items, *run.upgrades)))
    say_wrapped(table, f"Items: {', '.join(names) or 'none'}")
    table.say(f"Money: {money(run.money)}. Seed: {run.seed}.")


def rounds_of(run: Run) -> list[dict[str, Any]]:
    """Each round that has begun, as JSON data."""
    rounds: list[dict[str, Any]] = []
    for event in run.log:
        if event.kind == "round":
            begun = {"round": event.round, "target": event.score, "boss": event.name or None}
            rounds.append(begun | {"total": 0, "won": False})
        elif event.kind == "play":
            rounds[-1]["total"] += event.score
        elif event.kind == "won":
            rounds[-1]["won"] = True
    return rounds
