"""What a player can know in a run."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cardscore.rounds import PlayerView, Round

from .._config.records import Item
from .._shop.stall import Move
from .._state import consumables
from .._state.inventory import Inventory
from .._state.items import held_items
from .._state.standing import Standing


@dataclass(frozen=True, kw_only=True)
class RunView(PlayerView):
    """A position, with the pocket. It has neither the seed nor the order of the pile."""

    pocket: tuple[Item, ...]
    _inventory: Inventory = field(repr=False, compare=False)

    def legal_uses(self) -> Iterator[Move]:
        return consumables.uses(self._inventory, len(self.hand))

    def after(self, use: Move) -> PlayerView:
        """How things might stand after a use. Its luck and its draws are made up."""
        game, held, boss = self._inventory.game, self._inventory.held, self._inventory.boss
        imagined, lineup = Round.from_view(self, seed=0), game.in_order(held, boss)
        now = Standing(game, imagined, lineup, held, boss, log=self._inventory.log)
        consumables.use(now, *use[1:])
        return now.round.view()


def player_view_of(now: Standing) -> RunView:
    settings, pocket = now.game.settings, [held for held in now.held if held.role == "consumable"]
    is_last = now.round.number == len(settings.targets)
    fields = vars(now.round.view())
    fields |= {"payout": settings.rough_payout, "is_last_round": is_last}
    inventory = Inventory(now.game, now.held, now.boss, (), fields["facts"], now.log, 0)
    return RunView(**fields, pocket=held_items(now, pocket), _inventory=inventory)
