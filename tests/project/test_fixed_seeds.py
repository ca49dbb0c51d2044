"""No test meets fresh luck, in its own process or in another."""

from cardscore import Engine
from helpers import COMMAND, run
from seeding import fixed_seeds


def test_a_roll_without_a_seed_is_the_same_each_time_that_a_test_starts():
    def seeds():
        fixed_seeds.pytest_runtest_call()
        return [Engine().score("KH", luck="roll").seed for _ in range(2)]

    first, second = seeds()
    assert first != second
    assert seeds() == [first, second]


def test_a_command_without_a_seed_gives_the_same_answer_each_time():
    first, second = (run(*COMMAND, "score", "KH", "--luck=roll", "--json") for _ in range(2))
    assert '"seed"' in first.stdout
    assert first.stdout == second.stdout
