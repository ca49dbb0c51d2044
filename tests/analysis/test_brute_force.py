"""Each answer against plain loops, on small decks, whether or not the dense table is valid."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from cardscore import ChangeCard, Engine, Mult, Times
from cardscore.analysis import best_order, best_plays, draw, equity, greedy, odds
from cardscore.rounds import PlayerView
from helpers import plugin, seeds
from rulesets import random_ruleset

SEEDS = seeds(10, always=3)


def small_ruleset(seed):
    cards = "2H 3H 4H 5H 6H KH 2S 3S 7S KS KD 4C"
    return random_ruleset(seed, cards=cards)


def prefer_the_table(monkeypatch):
    monkeypatch.setattr("cardscore.analysis._shared.search.TABLE_BEATS_ARRAYS", 0)
    monkeypatch.setattr("cardscore.analysis._shared.search.TABLE_BEATS_ONE_BY_ONE", 0)


def best_of(engine, cards, context):
    """The first play with the highest score."""
    results = [
        engine.score(
            [cards[i] for i in chosen],
            held=[c for i, c in enumerate(cards) if i not in chosen],
            **context,
        )
        for size in range(1, 6)
        for chosen in combinations(range(len(cards)), size)
    ]
    return max(results, key=lambda result: result.score)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_odds_of_a_deal(seed, monkeypatch):
    prefer_the_table(monkeypatch)
    engine, context = small_ruleset(seed)
    keep, dead = engine.deck[: seed % 2 * 2], engine.deck[9:]
    deals = [cards for cards in combinations(engine.deck[:9], 7) if set(keep) <= set(cards)]
    found = odds(engine, deal=7, keep=keep, dead=dead, reorder=False, **context)
    assert found.exact
    assert found.scores == Counter(best_of(engine, deal, context).score for deal in deals)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_draw(seed, monkeypatch):
    if seed % 2:  # So few draws would never repay the table.
        prefer_the_table(monkeypatch)
    engine, context = small_ruleset(seed)
    cards = random.Random(seed).sample(engine.deck, len(engine.deck))
    hand, pool, dead = cards[:5], sorted(cards[5:9], key=engine.deck.index), cards[9:]
    found = draw(engine, hand, dead=dead, top=None, target=100, reorder=False, **context).choices
    assert len(found) == 31
    for choice in found[::3]:
        finals = [(*choice.keep, *drawn) for drawn in combinations(pool, len(choice.discard))]
        scores = [best_of(engine, final, context).score for final in finals]
        assert choice.mean == pytest.approx(float(Fraction(sum(scores), len(scores))), rel=1e-12)
        assert (choice.exact, choice.chance) == (True, sum(s >= 100 for s in scores) / len(scores))
    assert [c.chance for c in found] == sorted((c.chance for c in found), reverse=True)


@pytest.mark.parametrize("seed", seeds(10, always=4))
def test_the_odds_of_a_draw(seed):
    engine, context = small_ruleset(seed)
    pool = engine.deck[:9]
    value = {cards: best_of(engine, cards, context).score for cards in combinations(pool, 5)}
    means = []
    for deal in value:
        by_hold = {}
        for final, score in value.items():
            by_hold.setdefault(frozenset(final) & frozenset(deal), []).append(score)
        means.append(max(Fraction(sum(scores), len(scores)) for scores in by_hold.values()))
    found = odds(engine, draw=True, dead=engine.deck[9:], reorder=False, **context)
    assert found.exact
    assert found.mean == pytest.approx(float(sum(means) / len(means)), rel=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_greedy_player(seed):
    engine, context = small_ruleset(seed)
    del context["luck"]
    for number in range(3):
        hand = tuple(random.Random(number).sample(engine.deck, 7))
        context["history"]["pair"] += 1
        _, positions = greedy(PlayerView(engine, hand, (), **context))
        best = best_plays(engine, hand, reorder=False, **context)[0]
        held = [card for p, card in enumerate(hand) if p not in positions]
        played = engine.score([hand[p] for p in positions], held=held, **context)
        assert played.mean >= best.mean  # It may try other orders.


def brute_equity(engine, hands, board, by, **context):
    known = [card for hand in [*hands, board] if hand != "random" for card in engine.parse(hand)]
    left = list((Counter(engine.deck) - Counter(known)).elements())
    shares = []
    for more in combinations(range(len(left)), 5 - len(engine.parse(board))):
        others = [card for index, card in enumerate(left) if index not in more]
        for unknown in combinations(others, 2) if "random" in hands else [()]:
            plays = [unknown if hand == "random" else hand for hand in hands]
            whole_board = [board, *(left[i] for i in more)]
            shares.append(engine.compare(plays, board=whole_board, by=by, **context).shares)
    return shares


def check_equity(engine, hands, board, by="rank", **context):
    found = equity(engine, hands, board=board, by=by, **context)
    shares = brute_equity(engine, hands, board, by, **context)
    assert (found.total, found.exact) == (len(shares), True)
    for player, own in zip(found.players, zip(*shares, strict=True), strict=True):
        assert (player.wins, player.ties) == (own.count(1), len(own) - own.count(1) - own.count(0))
        assert player.equity == pytest.approx(float(sum(own) / len(own)))


@pytest.mark.parametrize(
    ("listed", "hands", "board"),
    [
        ([], ["AH KH", "5S 5D", "2C 3C"], "KD"),
        ([], ["AH KH", "random"], "2H 3C 4H"),
        (["wild-cards"], ["AH KH", "5S 2D"], "4H"),
        (["jokers", "hi-lo"], ["AH 3H", "JOKER KD"], "4H"),
        (["four-card-hands"], ["AH KH", "5S 5D"], "4H"),
        (["lowball"], ["AH 2H", "3S 4D"], "KC"),
        (["omaha"], ["AH KH 2C 2D", "5S 5D 3C 4C"], ""),
        (["omaha", "hi-lo"], ["AH KH 2C 2D 3S", "5S 5D 3C 4C"], "AS"),
    ],
)
@pytest.mark.exhaustive
def test_equity(listed, hands, board):
    check_equity(Engine(listed, deck={"ranks": [1, 2, 3, 4, 5, 13]}), hands, board)


@pytest.mark.parametrize("seed", seeds(10, always=4))
def test_equity_under_random_rules(seed, monkeypatch):
    monkeypatch.setattr("cardscore.analysis._equity.equity._WORTH_A_TABLE", 0)
    engine, context = small_ruleset(seed)
    hands = [sorted(h, key=engine.deck.index) for h in (engine.deck[:2], engine.deck[2:4])]
    if seed % 2:  # A showdown by score tries the orders of each play, so it gets fewer boards.
        check_equity(engine, hands, engine.format(engine.deck[4:7]), "score", **context)
    else:
        check_equity(engine, hands, "", "rank", **context)


def test_the_published_equity_and_an_estimate_of_it():
    found = equity(Engine(), ["AH KH", "QS QD"])
    first = found.players[0]
    assert (found.total, first.ties) == (1_712_304, 6732)
    assert [player.wins for player in found.players] == [787_966, 917_606]
    sampled = equity(Engine(), ["AH KH", "QS QD"], samples=20_000, seed=1)
    assert not sampled.exact
    assert abs(sampled.players[0].equity - first.equity) < sampled.players[0].margin < 0.01


@pytest.mark.exhaustive
def test_the_published_counts_of_seven_cards():
    found = odds(Engine(), deal=7)
    assert (found.total, found.exact) == (133_784_560, True)
    published = {"straight-flush": 41_584, "full-house": 3_473_184, "pair": 58_627_800}
    assert {hand: found.hands[hand] for hand in published} == published


def test_a_draw_of_eight_samples_the_leaders_most_and_shows_the_error():
    found = draw(Engine(), "AS KS KH 9S 7D 4S 3H 2C", top=None, seed=1).choices
    assert len(found) == 219
    assert set(Engine().parse("AS KS 9S 4S")) <= set(found[0].keep)
    truth = odds(Engine(), keep=found[0].keep, dead=found[0].discard, deal=8).mean
    assert abs(found[0].mean - truth) < found[0].margin
    assert found[0].samples > 10 * max(choice.samples for choice in found[-50:] if not choice.exact)


@pytest.mark.parametrize("seed", seeds(25, always=8))
def test_the_best_order_of_the_cards(seed):
    engine, context = small_ruleset(seed)
    cards = random.Random(seed).sample(engine.deck, 5)
    plays = [play for size in range(1, 6) for play in permutations(cards, size)]
    scores = [
        engine.score(p, held=[c for c in cards if c not in p], **context).score for p in plays
    ]
    for reorder in (None, True):
        assert best_plays(engine, cards, reorder=reorder, **context)[0].score == max(scores)
    with_held = [
        engine.score(p[:n], held=p[n:], **context).score
        for p in permutations(cards)
        for n in range(1, 6)
    ]
    ids = [listed.id for listed in engine.plugins[1:]]
    found = best_order(engine, cards, reorder=True, fixed=ids, **context)
    assert found.result.score == max(with_held)


def test_the_best_order_of_the_classifiers():
    effects = {"double": Times(2), "add": Mult(4), "triple": Times(3)}
    listed = [
        {"name": plugin(postprocess_hand=constant(effect)), "id": id}
        for id, effect in effects.items()
    ]
    found = best_order(Engine(listed), "KH KD 2C")
    assert found.order == ("add", "double", "triple")
    assert (found.result.score, found.exhaustive) == (1200, True)
    many = best_order(Engine([e | {"id": f"{e['id']}{n}"} for n in range(3) for e in listed]), "KH")
    assert (many.result.score, many.exhaustive) == (15 * 13 * 6**3, False)


def constant(effect):
    return lambda: effect


def test_ties_and_distinct_plays():
    engine = Engine(deck={"copies": 2})
    shown = lambda plays: [engine.format(play.cards) for play in plays]  # noqa: E731
    expected = ["KS KS", "KS QH KS", "KS", "QH", "KS QH", "QH KS"]
    assert shown(best_plays(engine, "KS QH KS", top=6)) == expected
    assert shown(best_plays(engine, "KS QH KS", top=6, distinct=True)) == ["KS KS", "KS", "QH"]


def test_an_idle_card_is_moved_to_shield_a_scoring_one():
    engine = Engine([plugin(postprocess_start=lambda: ChangeCard(rank=2, index=0))])
    best = best_plays(engine, "KH KS 3D")[0]
    assert best.score == engine.score("3D KH KS").score > engine.score("KH KS 3D").score
