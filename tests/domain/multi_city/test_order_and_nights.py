import numpy as np
import pytest

from tests.support.counts import cases
from tests.support.routes import best_by_brute_force, random_problem, worth_of
from tripwright.domain.multi_city.order_and_nights import FORBIDDEN, CityDays, RouteProblem, best_route


@pytest.mark.slow
def test_it_agrees_with_brute_force_on_small_routes():
    outcomes = set()
    for seed in range(cases(150, 1000)):
        problem = random_problem(seed)
        route, best = best_route(problem), best_by_brute_force(problem)
        assert (worth_of(route, problem) if route else FORBIDDEN) == best, seed
        outcomes.add(route is None)
        if route:
            assert sorted(stay.city for stay in route) == list(range(len(problem.starts)))
    assert outcomes == {True, False}


@pytest.mark.parametrize(("nights_on_the_way", "second"), [(0, CityDays(0, 1, 3)), (1, CityDays(0, 2, 3))])
def test_a_journey_that_runs_one_way_decides_the_order(nights_on_the_way, second):
    journeys = np.full((2, 2, 4, 2), FORBIDDEN)
    journeys[1, 0, 1, nights_on_the_way] = 0
    stays = np.where(np.triu(np.ones((2, 4, 4), bool)), 0.0, FORBIDDEN)
    assert best_route(RouteProblem(stays, journeys, np.zeros(2), np.zeros(2))) == [CityDays(1, 0, 1), second]
