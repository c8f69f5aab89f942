"""T10, K1 to K4: nothing that reaches a viewer depends on what the viewer cannot know."""

import pickle
from collections import Counter
from contextlib import suppress
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nostra
from nostra import (
    Card,
    CardDrawn,
    CardPlayed,
    Game,
    IllegalMoveError,
    Phase,
    Play,
    Special,
    SpecialDrawn,
    testing,
)
from nostra._rulebook.knowledge import brothers_left, pairs_left
from nostra.text import render

from ..support import ALL_MOVES, VIEWERS, A, B, after, moves, puzzle, states_of, tokens

dealt_games = testing.games().filter(lambda game: game.start is None)


def twin(game, viewer, rng):
    """Another game that differs only in secrets, made from the moves and without any view."""
    states, made = states_of(game), list(game.moves)
    seen = {card for state in states if viewer for card in state.seats[viewer].hand}
    for move, state in zip(made, states, strict=False):
        if state.phase is Phase.FOLLOW and isinstance(move, Play):
            seen |= {move.card, state.seats[state.leader].card}
    unseen = [card for card in game.rules.deck if card not in seen]
    renamed = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    made = [
        attrs.evolve(m, card=renamed.get(m.card, m.card)) if hasattr(m, "card") else m for m in made
    ]

    def replay(candidate):
        return Game.replay(candidate, seed=rng.getrandbits(64), rules=game.rules)

    for index, move in enumerate(made):
        if isinstance(move, nostra.DrawSpecial) and states[index].drawer is not viewer:
            other = [
                *made[:index],
                nostra.DrawSpecial(rng.choice(list(Special))),
                *made[index + 1 :],
            ]
            with suppress(IllegalMoveError):
                made = list(replay(other).moves)

    before, now = states[-2:]
    if before.to_act not in (None, viewer):
        choices = nostra.legal_actions(replay(made[:-1]).state)
        if now.phase is Phase.FOLLOW:
            made[-1] = rng.choice([play for play in choices if play.claim is made[-1].claim])
        elif now.phase is before.phase is Phase.SPECIAL and game.rules.special_window == "sealed":
            made[-1] = rng.choice(choices)
    return replay(made)


def refusals(game, viewer):
    for move in ALL_MOVES if viewer else ():
        try:
            game.play(viewer, move)
        except IllegalMoveError as error:
            yield move, str(error), repr(error), error.reason


def everything_told(game, viewer):
    view = game.view(viewer)
    texts = repr(view), repr(game), repr(game.state), render(view)
    # The pickle would show a private attribute.
    return (
        view,
        pickle.dumps(view),
        game.events(viewer),
        game.movements(viewer),
        game.step,
        texts,
        list(refusals(game, viewer)),
    )


def test_t10_games_that_differ_in_secrets_look_the_same():
    differed = Counter()

    @given(dealt_games, st.integers(0, 2**32))
    def check(game, seed):
        for viewer in VIEWERS:
            other = twin(game, viewer, Random(seed))
            assert everything_told(other, viewer) == everything_told(game, viewer)
            for seat, other_seat in zip(game.state.seats, other.state.seats, strict=True):
                differed.update(
                    name
                    for name in attrs.asdict(seat)
                    if getattr(seat, name) != getattr(other_seat, name)
                )

    check()
    assert {"hand", "draw_pile", "specials", "card"} <= set(differed)


@pytest.mark.parametrize("viewer", [B, None])
def test_k2_a_sealed_choice_shows_to_nobody_else(viewer):
    start = puzzle(
        ("plus swap", "minus"), known_specials=("swap", ""), rules={"special_window": "sealed"}
    )
    games = [
        Game.replay(moves(f"N1:older K1:older {choice}"), start=start)
        for choice in ("plus", "swap", "pass")
    ]
    first, *others = (everything_told(game, viewer) for game in games)
    assert others == [first, first]


def test_k2_a_face_down_brother_and_a_drawn_special_show_to_their_owner_alone():
    led = after(puzzle(), "N1:older")
    judged, draw = after(led, "K1:older"), nostra.DrawSpecial("swap")
    for viewer in VIEWERS:
        card, special = (Card.parse("N1"), Special.SWAP) if viewer is A else (None, None)
        assert nostra.view_of(led, viewer).seats[A].card == card
        assert nostra.events_of(judged, draw, viewer) == (nostra.SpecialDrawn(A, special),)


def test_k2_a_sealed_special_counts_as_held_until_it_shows():
    start = puzzle(
        ("plus swap", "minus"), known_specials=("swap", ""), rules={"special_window": "sealed"}
    )
    sealed = after(start, "N1:older K1:older swap")
    view = nostra.view_of(sealed, A)
    seat = view.seats[A]
    assert view.specials == ("plus",)
    assert seat.special == "swap"
    assert seat.special_count == 2
    assert seat.known_specials == ("swap",)
    seat = nostra.view_of(after(sealed, "minus"), None).seats[A]
    assert seat.special == "swap"
    assert seat.special_count == 1
    assert seat.known_specials == ()


@given(testing.games())
def test_k1_all_viewers_get_the_same_events_but_for_their_own_cards(game):
    secret = {CardDrawn: "card", CardPlayed: "card", SpecialDrawn: "special"}
    for *seen, public in zip(*map(game.events, VIEWERS), strict=True):
        if field := secret.get(type(public)):
            own = seen.pop(public.player)
            assert getattr(own, field) is not None
            seen.append(attrs.evolve(own, **{field: None}))
        assert seen == [public, public]


def test_k1_a_spectator_can_count_the_brothers_that_are_left():
    view = nostra.view_of(after(puzzle(), "N1:younger K1:younger"), None)
    assert tokens(brothers_left(view)) == "N2 K2 N3 K3"
    assert pairs_left(view) == 2


def test_k4_a_brother_shuffled_back_is_known_until_it_is_revealed():
    state = after(puzzle(), "N1:older K1:younger draw:N1 draw:K1 K1:older")
    assert [tokens(seat.known_cards) for seat in nostra.view_of(state, None).seats] == ["N1", "K1"]
    assert [tokens(seat.known_cards) for seat in after(state, "K2:older").seats] == ["N1", ""]


def test_k4_taking_the_same_special_back_twice_proves_one_copy():
    state = after(puzzle(("plus plus", "swap swap")), "N1:older K1:younger plus swap rolloff:1-2")
    assert state.seats[A].known_specials == ("plus",)
    state = after(state, "draw:N3 draw:N2 K3:older K2:older swap plus")
    assert state.seats[A].known_specials == ()
    assert after(state, "rolloff:1-2").seats[A].known_specials == ("plus",)


def test_k3_samples_spread_the_unknown_brothers_evenly():
    view = nostra.view_of(after(puzzle(), "N1:older"), B)
    rng = Random(0)
    samples = [nostra.sample_state(view, rng).seats for _ in range(2400)]
    counts = Counter((a.card, a.hand, a.draw_pile, b.draw_pile) for a, b in samples)
    assert len(counts) == 24
    assert all(60 < count < 140 for count in counts.values())


def test_samples_keep_known_cards_with_their_owner_in_any_hidden_place():
    view = nostra.view_of(after(puzzle(known_cards=("N3", "")), "N1:older"), B)
    rng, n3 = Random(0), Card.parse("N3")
    seats = [nostra.sample_state(view, rng).seats[A] for _ in range(60)]
    places = {(seat.card == n3, n3 in seat.hand, n3 in seat.draw_pile) for seat in seats}
    assert places == {(True, False, False), (False, True, False), (False, False, True)}


def test_samples_spread_a_sealed_choice_evenly_over_its_legal_actions():
    known = ("plus plus swap", "")
    start = puzzle((known[0], "minus"), known_specials=known, rules={"special_window": "sealed"})
    view = nostra.view_of(after(start, "N1:older K1:older pass"), B)
    rng = Random(0)
    counts = Counter(nostra.sample_state(view, rng).seats[A].special for _ in range(900))
    assert set(counts) == {"plus", "swap", None}
    assert all(250 < count < 350 for count in counts.values())


def test_samples_vary_in_the_hidden_specials():
    view, rng = nostra.view_of(puzzle(("plus", "")), B), Random(0)
    assert {nostra.sample_state(view, rng).seats[A].specials[0] for _ in range(40)} == set(Special)


@given(testing.states(), st.sampled_from(VIEWERS))
def test_a_sample_gives_back_the_view_or_is_refused_if_no_player_is_to_act(state, viewer):
    view = nostra.view_of(state, viewer)
    if state.to_act:
        assert nostra.view_of(nostra.sample_state(view, Random(0)), viewer) == view
    else:
        with pytest.raises(nostra.InvalidValueError, match="must be to act"):
            nostra.sample_state(view, Random(0))


def with_seat(view, player, **changes):
    seats = list(view.seats)
    seats[player] = attrs.evolve(seats[player], **changes)
    return attrs.evolve(view, seats=tuple(seats))


LEAD, FOLLOW, WINDOW = (
    nostra.view_of(after(puzzle(("plus", "swap")), played), None)
    for played in ("", "N1:older", "N1:older K1:older")
)
SEALED = nostra.view_of(
    after(puzzle(("plus", "swap"), rules={"special_window": "sealed"}), "N1:older K1:older"), B
)


@pytest.mark.parametrize(
    "view",
    [
        attrs.evolve(LEAD, to_act=B),
        attrs.evolve(LEAD, leader=None),
        attrs.evolve(LEAD, to_act=None),
        with_seat(LEAD, B, card=Card.parse("K1"), claim="older", hand_size=1),
        attrs.evolve(WINDOW, phase=Phase.FOLLOW, to_act=B),
        attrs.evolve(with_seat(FOLLOW, A, card=Card.parse("N1")), phase=Phase.LEAD, to_act=A),
        attrs.evolve(with_seat(FOLLOW, A, card=Card.parse("N1")), phase=Phase.SPECIAL),
        with_seat(WINDOW, A, card=None, claim=None, hand_size=2),
        attrs.evolve(LEAD, phase=Phase.DRAW),
        attrs.evolve(LEAD, phase=Phase.FOLLOW, to_act=B),
        attrs.evolve(LEAD, phase=Phase.SPECIAL),
        attrs.evolve(LEAD, special_pile_size=6),
        attrs.evolve(FOLLOW, to_act=A),
        attrs.evolve(FOLLOW, phase=Phase.LEAD, to_act=A),
        attrs.evolve(WINDOW, phase=Phase.LEAD),
        with_seat(LEAD, A, score=3),
        with_seat(LEAD, A, hand_size=10**9),
        with_seat(LEAD, A, hand_size=-1),
        with_seat(LEAD, A, special="plus", special_count=0),
        with_seat(LEAD, B, special="swap", special_count=0),
        with_seat(with_seat(LEAD, A, draw_pile_size=9), B, claim="older"),
        with_seat(WINDOW, A, claim=None),
        with_seat(WINDOW, A, known_cards=(Card.parse("N1"),)),
        attrs.evolve(with_seat(WINDOW, A, special_count=0), special_pile_size=5),
        attrs.evolve(with_seat(WINDOW, A, special=Special.MINUS), special_pile_size=3),
        attrs.evolve(with_seat(SEALED, B, special=Special.SWAP), specials=()),
    ],
)
def test_a_view_that_no_state_gives_is_refused(view):
    with pytest.raises(nostra.InvalidValueError):
        nostra.sample_state(view, Random(0))
