"""The bots' strength: ``python -m tests.benchmarks.strength [PART ...]``. About 25 CPU minutes."""

import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

import nostra
from examples.tournament import interval, play_deal
from nostra import Phase, Play, RoundEnded, Rules
from nostra.bots import LEVELS, evaluate, heuristic_bot, master_bot, play_game, random_bot, review

from ..support import states_of
from .baseline import baseline_bot, honest

FIRST_SEED = 10**9  # No seed from here on was used for tuning.
SHORT = Rules(max_rounds=40)  # Or a few stalls would outweigh all other games.
BOTS = LEVELS | {"baseline": baseline_bot, "honest": honest}
MATCHES = [("medium", "easy", 500), ("medium", "baseline", 500), ("master", "medium", 2000)]
SLOW_MATCHES = [("master", "hard", 80)]
HOUSES = [
    *({"max_rounds": rounds} for rounds in (1, 2, 4, 12)),
    {"brothers": 4},
    {"hand_size": 1},
    {"plus_cards": 0, "minus_cards": 0, "swap_cards": 0},
    {"special_window": "sealed"},
    {"swap_changes_owner": False},
    {"dead_heat": "printed_age", "clamp_ages": True},
]


def each_seed(pool, work, count):
    return list(pool.map(work, range(FIRST_SEED, FIRST_SEED + count), chunksize=10))


def percent(values):
    return "{:.1%} ({:.1%} to {:.1%})".format(*interval(list(values)))


def matches(pool, pairs=MATCHES):
    for one, other, deals in pairs:
        shares = each_seed(pool, partial(play_deal, BOTS[one], BOTS[other]), deals)
        print(f"{one} against {other}, {deals} deals: {percent(shares)}", flush=True)


def search(pool):
    matches(pool, SLOW_MATCHES)


def houses(pool):
    for house in HOUSES:
        rules = Rules(**{"max_rounds": 200} | house)
        deals = 100 if rules.max_rounds > 4 else 500
        scores = (
            percent(each_seed(pool, partial(play_deal, bot, rival, rules=rules), deals))
            for bot, rival in ((heuristic_bot, honest), (master_bot, heuristic_bot))
        )
        print(
            "{}: medium against honest {}; master against medium {}".format(house, *scores),
            flush=True,
        )


def times(_):
    for name in "medium", "hard", "master":
        spent = []

        def timed(view, rng, bot=BOTS[name], spent=spent):
            began = time.process_time()
            action = bot(view, rng)
            spent.append(time.process_time() - began)
            return action

        games = [play_game((timed, heuristic_bot), seed=FIRST_SEED + n) for n in range(10)]
        print(f"{name}: {fmean(spent) * 1e3:.1f} ms a move, {max(spent) * 1e3:.0f} ms at most")
    began = time.process_time()
    list(map(review, games))
    print(f"review: {(time.process_time() - began) / len(games):.2f} s a game")


def share_of(state, player):
    winner = state.result.winner if state.result else state.clinched
    return 0.5 if winner is None else float(winner is player)


def own_game(seed):
    """Facts from a game of the master against itself, each under a name."""
    game, rng, facts = play_game((master_bot, master_bot), seed=seed, rules=SHORT), Random(seed), []
    resting = (state for state in states_of(game) if state.to_act)
    for remark, state in zip(review(game), resting, strict=True):
        action = remark.action
        view, share = nostra.view_of(state, remark.player), share_of(game.state, remark.player)
        if view.clinched:
            break
        chance = next(each.chance for each in remark.advice if each.action == action)
        facts += [
            (f"advice {min(int(10 * chance), 9)}0%: {name}", x)
            for name, x in (("given", chance), ("won", share))
        ]
        facts += [("the first leader scores", share)] * (remark.step == 0)
        if isinstance(action, Play):
            facts += habits(state, view, action)
        unplayed = [each for each in remark.advice if not each.frequency]
        if unplayed and rng.random() < 0.04:
            stray = rng.choice(unplayed)
            won = share_of(played_out(state, stray.action, rng), remark.player)
            third = min(int(3 * stray.chance), 2) + 1
            facts += [
                (f"never played, third {third}: {n}", x)
                for n, x in (("given", stray.chance), ("won", won))
            ]
    ends = [event for event in game.events(None) if isinstance(event, RoundEnded)]
    return [*facts, ("rounds", len(ends)), ("stalled", game.result.reason == "round_limit")]


def habits(state, view, play):
    me, pile = view.viewer, "specials left" if view.special_pile_size else "none left"
    theirs = state.seats[me.other]
    others = [*theirs.hand, *theirs.draw_pile, *([theirs.card] if theirs.card else [])]
    true_against = fmean((play.card > other) == (play.claim == "older") for other in others)
    if view.phase is Phase.LEAD:
        yield f"leads with a claim that is likely false, {pile}", true_against < 0.25
        if play.card.age <= 3:
            yield f"leads a brother of 1 to 3 as older, {pile}", play.claim == "older"
        if play.card.age >= 10:
            yield f"leads a brother of 10 to 12 as younger, {pile}", play.claim == "younger"
    else:
        yield f"copies the claim {theirs.claim}", play.claim is theirs.claim


def played_out(state, action, rng):
    state = nostra.advance(state, action, rng)
    while not state.is_over and not state.clinched:
        state = nostra.advance(state, master_bot(nostra.view_of(state, state.to_act), rng), rng)
    return state


def gift(seed):
    """What the chances in round 1 gain if the leader is given a special."""
    state = nostra.Game.new(seed=seed).state
    piles = {
        "hands": [s.hand for s in state.seats],
        "draw_piles": [s.draw_pile for s in state.seats],
    }

    def chance(special):
        specials = [special * (player is state.leader) for player in nostra.Player]
        start = nostra.position(**piles, won=("", ""), leader=state.leader, specials=specials)
        return sum(
            each.chance * each.frequency for each in evaluate(nostra.view_of(start, state.leader))
        )

    return [
        (f"a {special} is worth", chance(special) - chance(""))
        for special in ("plus", "minus", "swap")
    ]


def losses(seed):
    bots = {"easy": random_bot, "medium": heuristic_bot, "master": master_bot}
    games = {
        name: play_game((bot, master_bot), seed=seed, rules=SHORT) for name, bot in bots.items()
    }
    return [
        (f"mean loss of {name}", r.loss)
        for name in games
        for r in review(games[name])
        if r.player == 0
    ]


def master(pool):
    """Its advice and its habits."""
    found = defaultdict(list)
    for work, games in (own_game, 700), (gift, 300), (losses, 25):
        for name, value in (fact for facts in each_seed(pool, work, games) for fact in facts):
            found[name].append(value)
    print(
        *(
            f"{name}: {fmean(values):.3f} of {len(values)}"
            for name, values in sorted(found.items())
        ),
        sep="\n",
    )


if __name__ == "__main__":
    with ProcessPoolExecutor() as processes:
        for part in times, matches, search, houses, master:
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(processes)
