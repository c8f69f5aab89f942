"""`position` takes every state in which the leader is to play, and nothing else."""

from itertools import repeat

import attrs
import pytest
from hypothesis import given

import nostra
from nostra import Card, InvalidValueError, ParseError, Phase, testing
from nostra._positions.start import under

from ..support import B, puzzle, states_of


@given(testing.games(finished=True))
def test_every_reachable_lead_can_be_set_up(game):
    for state in states_of(game):
        if state.phase is Phase.LEAD:
            piles = {"hands": "hand", "draw_piles": "draw_pile"}
            piles |= {name: name for name in ("won", "specials", "known_cards", "known_specials")}
            given = {
                key: [getattr(seat, pile) for seat in state.seats] for key, pile in piles.items()
            }
            given |= {
                name: getattr(state, name)
                for name in ("leader", "special_discard", "round", "rules")
            }
            assert nostra.position(**given) == state


def test_piles_may_be_cards_or_tokens_in_any_order_and_case():
    hands = [Card(2, "king"), " n1 "], iter(["K3", "K1"])
    assert puzzle((["SWAP", " plus"], ()), hands=hands, leader=1) == puzzle(
        ("plus swap", ""), leader=B
    )


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"draw_piles": ("N3", "")}, InvalidValueError, r"one place \(missing: N2\)"),
        ({"draw_piles": ("N3", "N3 N3")}, InvalidValueError, r"\(missing: N2; too many: N3\)"),
        ({"draw_piles": ("N3", "N3")}, InvalidValueError, r"\(missing: N2; too many: N3\)"),
        ({"won": ("N1", "")}, InvalidValueError, r"\(too many: N1\)"),
        ({"won": (nostra.STANDARD.deck, "")}, InvalidValueError, r"\(too many: N1 K1 "),
        ({"won": ("K9", "")}, InvalidValueError, r"\(too many: K9\)"),
        (
            {"specials": ("plus", "plus"), "special_discard": "plus"},
            InvalidValueError,
            "rules allow: plus",
        ),
        ({"draw_piles": ("N3 N2", "")}, InvalidValueError, "A has 4 and B 2"),
        (
            {"hands": ("N1 K2", "K1"), "draw_piles": ("N3", "N2 K3")},
            InvalidValueError,
            "B's hand must hold 2 brothers, not 1",
        ),
        ({"known_cards": ("K1", "")}, InvalidValueError, "but A does not have them: K1"),
        ({"known_cards": ("N1 N1", "")}, InvalidValueError, "but A does not have them: N1"),
        ({"known_specials": ("", "swap")}, InvalidValueError, "but B does not have them: swap"),
        (
            {"round": 3, "rules": {"max_rounds": 2}},
            InvalidValueError,
            "over in this position .round_limit",
        ),
        (
            {"hands": ("", ""), "draw_piles": ("", ""), "won": ("N1 K1 N2 K2 N3 K3", "")},
            InvalidValueError,
            "over in this position .last_card",
        ),
        (
            {
                "hands": ("N1", "K1"),
                "draw_piles": ("", ""),
                "won": ("N2 K2 N3 K3", ""),
                "rules": {"end_at_majority": True},
            },
            InvalidValueError,
            "over in this position .majority",
        ),
        ({"round": 0}, InvalidValueError, "round must be from 1"),
        ({"leader": 2}, InvalidValueError, "leader must be Player.A"),
        ({"hands": ("N1 K2",)}, InvalidValueError, "hands must be a pair"),
        ({"won": (repeat("N1"), "")}, InvalidValueError, "won has a pile of more than 24"),
        (
            {"special_discard": "joker"},
            InvalidValueError,
            "special in special_discard must be 'plus'",
        ),
        ({"won": ("K13", "")}, ParseError, "won: 'K13' is not a card"),
        ({"won": ([7], "")}, TypeError, "each card in won must be a Card, not int"),
        ({"won": ([None], "")}, TypeError, "each card in won must be a Card, not None"),
        ({"specials": ([7], "")}, TypeError, "each special in specials must be a Special"),
        ({"hands": "N1 K2"}, TypeError, "hands must be a pair"),
        ({"hands": {"N1 K2", "K1 K3"}}, TypeError, "hands must be a pair"),
        ({"won": (None, None)}, TypeError, "won must be piles of cards, not None"),
    ],
)
def test_a_bad_position_names_its_fault(changes, error, message):
    with pytest.raises(error, match=message):
        puzzle(**changes)


def test_a_position_keeps_its_cards_under_another_round_limit():
    limited = attrs.evolve(puzzle().rules, max_rounds=5)
    assert under(limited, puzzle()) == puzzle(rules={"max_rounds": 5})
