from statistics import mean

from harness.clubs import agreements, season
from tranque.scoring.club.ratings import START, Finished, Ratings


def won(winners, losers, points=(200, 120)):
    return Finished("", "", (tuple(winners), tuple(losers)), points)


def rated(*matches):
    ratings = Ratings()
    ratings.update(matches)
    return {row.player: row.rating for row in ratings.ranking()}


def test_three_of_three_beats_five_of_nine():
    nobody = (None, None)
    ratings = rated(
        *[won("ab", nobody)] * 3, *[won("cd", nobody), won(nobody, "cd")] * 4, won("cd", nobody)
    )
    assert ratings["a"] > ratings["c"] > START


def test_a_win_is_worth_more_against_the_strong_and_beside_the_weak():
    before = [won("st", "vw")] * 10
    assert rated(*before, won("ab", "st"))["a"] > rated(*before, won("ab", "vw"))["a"]
    assert rated(*before, won("aw", "cd"))["a"] > rated(*before, won("as", "cd"))["a"]


def test_any_win_gains_and_a_wide_one_more():
    forfeit, narrow, wide = (
        rated(won("ab", "cd", (200 * won_, lost))) for won_, lost in ((0, 0), (1, 199), (1, -25))
    )
    assert START < narrow["a"] < wide["a"] == wide["b"]
    assert forfeit["a"] > START > narrow["c"] > wide["c"]


def test_after_a_correction_it_is_as_if_worked_out_anew():
    matches = season(0, nights=2)[1]
    corrected = [*matches[:9], matches[9]._replace(sides=matches[9].sides[::-1]), *matches[11:]]
    kept, fresh = Ratings(), Ratings()
    kept.update(matches)
    assert (before := kept.ranking())
    kept.update(corrected), fresh.update(corrected)
    assert kept.ranking() == fresh.ranking() != before


def test_it_orders_known_strengths_better_than_wins_or_their_share():
    seasons = [agreements(*season(seed)) for seed in range(20)]
    rating, wins, share = (mean(one[way] for one in seasons) for way in seasons[0])
    assert rating > max(wins, share)
