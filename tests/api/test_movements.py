"""A client that only follows movements has its view's table, and learns nothing more."""

import pickle
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nostra
from nostra import Game, InvalidValueError, Movement, ParseError, Place, Spot, testing
from nostra._game import history
from nostra.bots import play_game, random_bot
from nostra.json import dumps, from_data, load_game, loads, save_game, to_data

from ..support import VIEWERS, A, B, moves, puzzle, stalled

GAME = play_game((random_bot, random_bot), seed=7)
SEALED = {"special_window": "sealed"}
starts = testing.states().filter(lambda state: state.to_act is not None)
seeds = st.integers(0, 2**32)


class Client:
    """It knows no rule. `None` is a card that lies face down."""

    def __init__(self, viewer):
        self.viewer, self.piles, self.followed = viewer, defaultdict(list), 0

    def follow(self, game):
        for movement in game.movements(self.viewer, since=self.followed):
            self.followed += 1
            if movement.source.place is not Place.BOX:
                source = self.piles[movement.source]
                source.remove(movement.card if movement.card in source else None)
            self.piles[movement.target].append(movement.card if movement.face_up else None)
        return counted(self.piles)


def counted(piles):
    return {spot: Counter(cards) for spot, cards in piles.items() if cards}


def table_in(view):
    piles = {
        Spot("special_pile"): [None] * view.special_pile_size,
        Spot("special_discard"): view.special_discard,
    }
    for player, seat in enumerate(view.seats):
        is_own = player == view.viewer
        piles |= {
            Spot("draw_pile", player): [None] * seat.draw_pile_size,
            Spot("hand", player): view.hand if is_own else [None] * seat.hand_size,
            Spot("table", player): [seat.card] if seat.claim else [],
            Spot("won", player): seat.won,
            Spot("specials", player): view.specials if is_own else [None] * seat.special_count,
            Spot("special_table", player): [seat.special] if seat.special else [],
        }
    return counted(piles)


def played_on(game, rng):
    yield game
    while (player := game.to_act) is not None:
        game = game.play(player, rng.choice(game.view(player).legal_actions))
        yield game


@given(
    st.builds(Game.new, seed=seeds, rules=testing.rules())
    | st.builds(Game.new, seed=seeds, start=starts),
    seeds,
)
def test_a_client_has_its_views_table_after_every_action(first, seed):
    clients = [Client(viewer) for viewer in VIEWERS]
    for game in played_on(first, Random(seed)):
        for client in clients:
            assert client.follow(game) == table_in(game.view(client.viewer))


@settings(max_examples=200)
@given(starts, st.sampled_from([A, B]))
def test_a_client_has_its_views_table_after_a_forfeit(start, player):
    game = Game.new(seed=0, start=start)
    for client in map(Client, VIEWERS):
        for each in game, game.forfeit(player):
            assert client.follow(each) == table_in(each.view(client.viewer))


@settings(max_examples=200)
@given(starts, st.sampled_from(VIEWERS), st.sampled_from([A, B]), seeds)
def test_t10_states_that_look_the_same_give_the_same_movements(start, viewer, quitter, seed):
    twin = nostra.sample_state(nostra.view_of(start, viewer), Random(seed))
    one, other = (Game.new(seed=0, start=state).forfeit(quitter) for state in (start, twin))
    assert one.movements(viewer) == other.movements(viewer)


@given(testing.games(), st.sampled_from(VIEWERS))
def test_a_movement_names_no_card_that_stays_face_down(game, viewer):
    face_up = defaultdict(list)
    for movement in game.movements(viewer):
        was_up = movement.card in face_up[movement.source]
        assert (movement.card is not None) == (was_up or movement.face_up)
        if was_up:
            face_up[movement.source].remove(movement.card)
        if movement.face_up:
            face_up[movement.target].append(movement.card)


TOLD_BY = {
    ("draw_pile", "hand"): {nostra.CardDrawn},
    ("hand", "table"): {nostra.CardPlayed},
    ("table", "table"): {nostra.Revealed, nostra.Swapped},
    ("table", "won"): {nostra.RoundEnded},
    ("table", "draw_pile"): {nostra.RoundEnded},
    ("table", "hand"): {nostra.GameEnded},
    ("special_pile", "specials"): {nostra.SpecialDrawn},
    ("specials", "special_table"): {nostra.SpecialPlayed},
    ("special_table", "specials"): {nostra.SpecialReturned, nostra.GameEnded},
    ("special_table", "special_discard"): {nostra.AgeChanged, nostra.Swapped},
}


@given(testing.games() | st.builds(Game.new, seed=seeds, start=starts))
def test_a_spectator_sees_each_movement_just_before_the_event_that_tells_of_it(game):
    events = game.events(None)
    for movement in game.movements(None):
        if movement.source.place is Place.BOX:
            assert movement.after == 0
        else:
            path = movement.source.place, movement.target.place
            assert type(events[movement.after]) in TOLD_BY[path]


def told(start, tokens, viewer):
    since = len(Game.new(start=start).movements(viewer))
    movements = Game.replay(moves(tokens), seed=0, start=start).movements(viewer, since=since)
    return [f"{each.card} {each.source}>{each.target}" for each in movements]


@pytest.mark.parametrize(
    ("changes_owner", "shares"),
    [
        (True, ["K3 table:0>won:0", "K2 table:1>won:1"]),
        (False, ["K2 table:1>won:0", "K3 table:0>won:1"]),
    ],
)
def test_r8_swapped_brothers_change_sides_before_they_are_won(changes_owner, shares):
    start = puzzle(("swap", ""), rules={"swap_changes_owner": changes_owner})
    assert told(start, "K2:older K3:younger swap", None)[:10] == [
        "None hand:0>table:0",
        "None hand:1>table:1",
        "K2 table:0>table:0",
        "K3 table:1>table:1",
        "swap specials:0>special_table:0",
        "K3 table:1>table:0",
        "K2 table:0>table:1",
        "swap special_table:0>special_discard",
        *shares,
    ]


def test_k2_a_sealed_special_moves_for_its_owner_when_chosen_and_for_the_others_when_it_shows():
    start, moved = puzzle(("plus", "minus"), rules=SEALED), "plus specials:0>special_table:0"
    chosen = [told(start, "N1:older K1:older plus", each).count(moved) for each in VIEWERS]
    shown = [told(start, "N1:older K1:older plus pass", each).count(moved) for each in VIEWERS]
    assert (chosen, shown) == ([1, 0, 0], [1, 1, 1])


@pytest.mark.parametrize("viewer", [B, None])
def test_e4_a_forfeit_does_not_tell_whether_a_special_was_sealed(viewer):
    start = puzzle(("plus", "minus"), rules=SEALED)
    sealed, passed = (
        Game.replay(moves(f"N1:older K1:older {choice}"), start=start).forfeit(B)
        for choice in ("plus", "pass")
    )
    assert sealed.movements(viewer) == passed.movements(viewer)


def test_the_movements_do_not_depend_on_what_was_asked_before():
    steps = list(played_on(Game.new(seed=7), Random(0)))
    asked = Random(1).choices(steps, k=100)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda game: game.movements(A), asked))
    assert answers == [load_game(save_game(game)).movements(A) for game in asked]


def test_only_new_moves_are_made_again_and_only_for_someone_who_asks(monkeypatch):
    made, carry_out = [], history.carry_out
    monkeypatch.setattr(history, "carry_out", lambda *both: made.append(carry_out(*both)))
    game = Game.replay(stalled(100), rules=nostra.Rules(brothers=1))
    assert made == []
    game.movements(A)
    game = game.play(A, game.view(A).legal_actions[0])
    for viewer in VIEWERS:
        game.movements(viewer)
    assert len(made) == len(game.moves)


def test_games_that_are_asked_newest_first_keep_each_movement_once():
    games = list(played_on(Game.new(seed=7), Random(0)))
    for game in reversed(games):
        game.movements(A)
    watched = [game._history.watched for game in games]
    assert sum(len(table.seen[A]) for table in watched) == len(games[-1].movements(A))


def test_since_must_lie_within_the_movements():
    count = len(GAME.movements(A))
    assert GAME.movements(A, since=count) == ()
    for since in -1, count + 1:
        with pytest.raises(InvalidValueError, match=f"since must be from 0 to {count}"):
            GAME.movements(A, since=since)


@pytest.mark.parametrize(
    ("place", "player", "why"), [("hand", None, "needs a player"), ("box", 0, "is shared")]
)
def test_a_spot_has_a_player_just_if_its_place_has_one(place, player, why):
    with pytest.raises(InvalidValueError, match=f"the place {place} {why}"):
        Spot(place, player)


def test_movements_travel_as_json_and_as_pickles():
    movements = GAME.movements(A)
    assert loads(dumps(movements), tuple[Movement, ...]) == movements
    assert set(pickle.loads(pickle.dumps(movements))) == set(movements)
    assert to_data(movements[0]) == {
        "source": {"place": "box", "player": None},
        "target": {"place": "special_pile", "player": None},
        "card": None,
        "face_up": False,
        "after": 0,
    }


def test_a_movement_of_no_card_is_refused():
    with pytest.raises(ParseError, match="card: expected a card such as 'K7' or 'plus', not 'K13'"):
        from_data(to_data(GAME.movements(A)[0]) | {"card": "K13"}, Movement)
