"""A plain solver of endgames, which shares only the core's verdicts with the master's.

It plays the special window out as a tree, solves a matrix game by trying every corner, and counts a
stall round by round. `checked` holds the master's advice for one whole round against it.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import nostra
from nostra import Claim, Pass, Play, Player, PlaySpecial
from nostra._api.odds import endings
from nostra.bots import Basis, evaluate

A, B = Player
ENDLESS = 1000  # Rounds, as the manual says.
COUNTED = 40  # With more rounds left, only a stall counts them.


class Endgame(NamedTuple):
    """At the start of a round. Each pair is A's and then B's."""

    rules: nostra.Rules
    brothers: tuple
    scores: tuple
    specials: tuple
    leader: Player
    rounds: int


def endgame_of(state):
    limit = state.rules.max_rounds
    return Endgame(
        state.rules,
        tuple(frozenset(seat.hand) for seat in state.seats),
        tuple(seat.score for seat in state.seats),
        tuple(seat.specials for seat in state.seats),
        state.leader,
        limit - state.round + 1 if limit else ENDLESS,
    )


@cache
def worth(game):
    """A's chance."""
    a, b = game.scores
    on_points = 0.5 if a == b else float(a > b)
    if not game.rounds or not game.brothers[A] or 2 * max(a, b) > game.rules.total_points:
        return on_points
    if game.rounds <= COUNTED:
        return round_worth(game, worth(repeated(game)))
    if not game.rules.max_rounds:
        return after_a_stall(game, game.rounds, then=0.5)
    least, most = (after_a_stall(game, game.rounds - COUNTED, then) for then in (0, 1))
    if most - least < 0.002:
        return (least + most) / 2
    last = game._replace(rounds=COUNTED - game.rounds % 2)
    return after_a_stall(game, game.rounds - last.rounds, then=worth(last))


def after_a_stall(game, rounds, then):
    for _ in range(rounds // 2):
        before, then = then, round_worth(game, round_worth(repeated(game), then))
        if abs(then - before) < 1e-7:
            break
    return then


def repeated(game):
    """Beyond `COUNTED`, the rounds only go from odd to even and back."""
    goes_up = game.rounds > COUNTED and game.rounds % 2
    return game._replace(leader=game.leader.other, rounds=game.rounds + (1 if goes_up else -1))


def round_worth(game, again):
    best = max(value_of(matrix(game, claim, again)) for claim in Claim)
    return own(game.leader, best)


def own(player, chance_of_a):
    return chance_of_a if player is A else 1 - chance_of_a


def matrix(game, claim, again):
    """The leader's chance, by the leader's brother and the follower's play."""
    leader, follower = game.leader, game.leader.other
    return [
        [
            window(game, by_seat(leader, Play(card, claim), Play(other, answer)), again)
            for other in sorted(game.brothers[follower])
            for answer in Claim
        ]
        for card in sorted(game.brothers[leader])
    ]


def by_seat(player, theirs, others):
    return (theirs, others) if player is A else (others, theirs)


def window(game, plays, again):
    table = choices(game, plays, again)
    if game.rules.special_window == "sealed":
        return value_of([list(row.values()) for row in table.values()])
    return max(first_answers(table).values())


def choices(game, plays, again):
    """The leader's chance, by the special of the leader and of the follower, or None."""
    plain, mine, theirs = with_each_special(game, plays)
    plain = own(game.leader, again) if plain is None else plain
    table = {
        kind: {k: (mine[kind] + theirs[k]) / 2 for k in theirs} | {None: mine[kind]}
        for kind in mine
    }
    return table | {None: theirs | {None: plain}}


def first_answers(table):
    """R4, in the open: the leader's chance after each choice, when first asked."""
    after = {kind: min(row.values()) for kind, row in table.items() if kind}
    return after | {None: min(after_a_pass(table).values())}


def after_a_pass(table):
    """The leader's chance after each choice of the follower. A special may still be answered."""
    return {
        theirs: max(row[theirs] for row in table.values()) if theirs else table[None][None]
        for theirs in table[None]
    }


@cache
def with_each_special(game, plays):
    """The leader's chance with no special (None if the round comes again), and with each."""
    leader, follower = game.leader, game.leader.other

    def chance_if(player, kind):
        counts = by_seat(player, kind, None)
        ends = verdicts(game.rules, plays, counts)
        return own(
            leader, sum(odds * worth(after(game, plays, counts, *end)) for *end, odds in ends)
        )

    ((_, returned, _),) = verdicts(game.rules, plays, (None, None))
    return (
        None if any(returned) else chance_if(leader, None),
        {kind: chance_if(leader, kind) for kind in game.specials[leader]},
        {kind: chance_if(follower, kind) for kind in game.specials[follower]},
    )


@cache
def verdicts(rules, plays, counts):
    odds = {}
    for judged, chance in endings(rules, plays, counts):
        odds[judged.won, judged.returned] = odds.get((judged.won, judged.returned), 0) + chance
    return [(*end, float(chance)) for end, chance in odds.items()]


def after(game, plays, counts, won, returned):
    specials = [list(held) for held in game.specials]
    for held, spent in zip(specials, counts, strict=True):
        if spent:
            held.remove(spent)
    return repeated(game)._replace(
        brothers=tuple(game.brothers[p] - {plays[p].card} | {*returned[p]} for p in Player),
        scores=tuple(game.scores[p] + sum(card.age for card in won[p]) for p in Player),
        specials=tuple(map(tuple, specials)),
    )


def value_of(rows):
    """A best mix of n rows makes n columns equal, so try them all."""
    best, columns = max(map(min, rows)), set(zip(*rows, strict=True))
    if best >= min(map(max, columns)):
        return best
    for size in range(2, len(rows) + 1):
        for used in combinations(range(len(rows)), size):
            cut = [[column[row] for row in used] for column in columns]
            for first, *others in combinations(cut, size):
                gaps = [[a - b for a, b in zip(first, other, strict=True)] for other in others]
                mix = [(-1) ** n * determinant(without(gaps, n)) for n in range(size)]
                if sum(mix) and min(share / sum(mix) for share in mix) >= 0:
                    best = max(best, min(mean(column, mix) for column in cut))
    return best


def without(rows, index):
    return [row[:index] + row[index + 1 :] for row in rows]


def determinant(rows):
    if not rows:
        return 1
    first, *rest = rows
    return sum((-1) ** n * entry * determinant(without(rest, n)) for n, entry in enumerate(first))


def mean(numbers, weights):
    return sum(n * weight for n, weight in zip(numbers, weights, strict=True)) / sum(weights)


def forget():
    for cached in worth, with_each_special, verdicts:
        cached.cache_clear()


# Holding the master against it


class Check(NamedTuple):
    what: str
    given: float
    right: float


def advice_at(state):
    return evaluate(nostra.view_of(state, state.to_act))


def checked(state):
    """From a state in phase LEAD: every chance of that round, and what each mix makes sure of."""
    game = endgame_of(state)
    again, leads = worth(repeated(game)), advice_at(state)
    sure = 0.0
    for claim in Claim:
        rows = matrix(game, claim, again)
        columns = [[1 - entry for entry in column] for column in zip(*rows, strict=True)]
        brothers = [each for each in leads if each.action.claim is claim]
        follows = advice_at(nostra.apply(state, brothers[0].action))
        lead_mix, follow_mix = ([each.frequency for each in some] for some in (brothers, follows))

        yield Check("mix", 1 - max(mean(row, follow_mix) for row in rows), 1 - value_of(rows))
        for advice, row in zip(brothers, rows, strict=True):
            yield Check("lead", advice.chance, mean(row, follow_mix))
        if any(lead_mix):
            sure += sum(lead_mix) * (1 - max(mean(column, lead_mix) for column in columns))
            for advice, column in zip(follows, columns, strict=True):
                if advice.basis is Basis.EXACT:
                    yield Check("follow", advice.chance, mean(column, lead_mix))
        elif all(each.basis is Basis.EXACT for each in follows):
            yield Check("odd claim", max(each.chance for each in follows), 1 - value_of(rows))
        for advice, column in zip(follows, columns, strict=True):
            if advice.chance in (0, 1):
                yield from (Check("certainty", advice.chance, right) for right in column)

        for lead in brothers:
            for follow in follows:
                plays = by_seat(state.leader, lead.action, follow.action)
                revealed = nostra.apply(nostra.apply(state, lead.action), follow.action)
                yield from checked_window(revealed, choices(game, plays, again))
    yield Check("mix", sure, own(state.leader, round_worth(game, again)))


def checked_window(state, table):
    check = checked_sealed if state.rules.special_window == "sealed" else checked_open
    return check(state, table) if state.phase == "special" else ()


def checked_open(state, table):
    """Every decision that is left in the window."""
    shown = state.seats[state.to_act.other].special
    if state.to_act is not state.leader:
        right = for_the_follower(table[shown] if shown else after_a_pass(table))
    elif shown:
        right = {kind: row[shown] for kind, row in table.items()}
    else:
        right = first_answers(table)
    advice = advice_at(state)
    yield from checked_answers(advice, right)
    for each in advice:
        yield from checked_window(nostra.apply(state, each.action), table)


def checked_sealed(state, table):
    """Neither sees the other's choice, so each is judged against the master's."""
    advice = {state.to_act: advice_at(state)}
    if (then := nostra.apply(state, Pass())).phase == "special":
        advice[then.to_act] = advice_at(then)
    chosen = {player: kind_of(favourite(each).action) for player, each in advice.items()}
    against_the_follower = {
        kind: row[chosen.get(state.leader.other)] for kind, row in table.items()
    }
    against_the_leader = for_the_follower(table[chosen.get(state.leader)])
    for player, each in advice.items():
        is_leader = player is state.leader
        yield from checked_answers(each, against_the_follower if is_leader else against_the_leader)
    for each in advice.get(state.leader.other, ()):
        if each.chance in (0, 1):
            for row in table.values():
                yield Check("certainty", each.chance, 1 - row[kind_of(each.action)])


def checked_answers(advice, right):
    for each in advice:
        if each.basis is Basis.EXACT:
            yield Check("special", each.chance, right[kind_of(each.action)])
    yield Check("mix", right[kind_of(favourite(advice).action)], max(right.values()))


def for_the_follower(chances):
    return {kind: 1 - chance for kind, chance in chances.items()}


def favourite(advice):
    (played,) = (each for each in advice if each.frequency)
    return played


def kind_of(action):
    return action.special if isinstance(action, PlaySpecial) else None
