import pytest

from bowers.bots.ecarte.strategy import load
from bowers.study.ecarte import point_count
from bowers.study.ecarte.hands import TRUMP_COUNTS, by_list, by_the_book
from bowers.study.ecarte.matches import margin, win_rate


def test_the_strategy_beats_the_jeux_de_regle_in_deals_and_in_games():
    strategy, book = load(), by_the_book()
    assert margin(strategy, strategy.weights, book, 1905, 50_000).low > 0.03
    assert win_rate(strategy, strategy.weights, book, 1905, 10_000).low > 0.51
    assert margin(strategy, book, book, 1905, 1000) == (0, 0, 0)
    assert win_rate(strategy, book, book, 1905, 1000) == (0.5, 0.5, 0.5)


def test_the_count_beats_the_jeux_de_regle():
    count = by_list(point_count.plays(0), point_count.plays(1))
    assert margin(load(), count, by_the_book(), 1905, 50_000).low > 0.02


@pytest.mark.quick
def test_the_count_asks_less_of_the_dealer_than_of_the_elder_and_plays_any_four_trumps():
    elder, dealer = point_count.plays(0), point_count.plays(1)
    assert (elder | (TRUMP_COUNTS < 4)).all()
    assert dealer[elder].all()
    assert not elder[dealer].all()
