"""`rounds_of` gives what the players did in each finished round."""

import pickle

import attrs
import pytest
from hypothesis import given, settings

import nostra
from nostra import Game, Pad, Phase, Play, Round, judge, rounds_of, testing
from nostra.json import dumps, loads

from ..support import VIEWERS, A, B, after, moves, puzzle, states_of, tokens

SWAPPED = Game.replay(moves("N1:older K3:older swap"), start=puzzle(("swap", "")))


def as_entry(played):
    return {name: getattr(played, name) for name in ("plays", "specials", "counts", "pips")}


def from_the_moves(game):
    """Read each finished round from the game's states and moves, without looking at its events."""
    states, counts, pips = states_of(game), None, None
    plays = [seat.card and Play(seat.card, seat.claim) for seat in states[0].seats]
    specials = [seat.special for seat in states[0].seats]
    for before, move, state in zip(states, game.moves, states[1:], strict=False):
        match move:
            case nostra.Forfeit():
                return
            case Play():
                plays[before.to_act] = move
            case nostra.PlaySpecial(special):
                specials[before.to_act] = special
            case nostra.RollOff(a, b) if before.phase is Phase.CONTEST:
                counts = A if a > b else B
            case nostra.Roll():
                pips = move.pips
        if state.is_over or state.round != before.round:
            yield before.round, before.leader, tuple(plays), tuple(specials), counts, pips
            counts, pips, specials = None, None, [None, None]


@settings(max_examples=150)
@given(testing.games())
def test_every_viewer_gets_the_rounds_that_the_moves_made(game):
    (rounds,) = {rounds_of(game.open_events()), *(rounds_of(game.events(each)) for each in VIEWERS)}
    fields = [attrs.astuple(played, recurse=False) for played in rounds]
    assert [each[:-1] for each in fields] == list(from_the_moves(game))
    verdicts = [event for event in game.events(None) if isinstance(event, nostra.RoundEnded)]
    assert [played.ended for played in rounds] == verdicts


@given(testing.games(finished=True))
def test_a_round_holds_the_arguments_of_judge(game):
    for played in rounds_of(game.events(None)):
        judged = judge(**as_entry(played), rules=game.rules)
        assert attrs.evolve(judged, round=played.number, scores=played.ended.scores) == played.ended


@given(testing.games(finished=True).filter(lambda game: game.start is None))
def test_a_pad_that_records_the_rounds_gives_them_back(game):
    rounds, pad = rounds_of(game.events(None)), Pad.new(game.at(0).to_act, rules=game.rules)
    for played in rounds:
        pad = pad.record(**as_entry(played))
    assert rounds_of(pad.events) == rounds


@given(testing.games(finished=True))
def test_rounds_survive_json_and_pickle(game):
    rounds = rounds_of(game.events(None))
    assert loads(dumps(rounds), tuple[Round, ...]) == pickle.loads(pickle.dumps(rounds)) == rounds
    assert [loads(dumps(played), Round) for played in rounds] == list(rounds)


def test_the_plays_are_those_before_a_swap():
    (played,) = rounds_of(SWAPPED.events(None))
    assert (tokens(played.plays), tokens(played.ended.cards)) == ("N1:older K3:older", "K3 N1")


@pytest.mark.parametrize("game", [SWAPPED, SWAPPED.at(2).play(A, nostra.Pass())])
def test_the_plays_do_not_depend_on_the_reveal_being_among_the_events(game):
    events = game.events(None)
    fewer = (event for event in events if not isinstance(event, nostra.Revealed))
    assert rounds_of(fewer) == rounds_of(events) != ()


@pytest.mark.parametrize(("since", "count"), [(1, 1), (2, 0), (3, 0)])
def test_a_round_needs_both_of_its_plays(since, count):
    assert isinstance(SWAPPED.events(None)[1], nostra.CardPlayed)
    assert len(rounds_of(SWAPPED.events(None, since=since))) == count


def test_an_unfinished_round_does_not_run_into_the_next_game():
    unfinished = Game.new(start=after(puzzle(("plus", "swap")), "N1:older K3:older plus"))
    forfeited, whole = unfinished.forfeit(B), SWAPPED.events(None)
    assert rounds_of(forfeited.events(None)) == ()
    assert rounds_of(unfinished.events(None) + whole) == rounds_of(whole)
    assert rounds_of(forfeited.events(None) + whole[1:]) == rounds_of(whole)


@pytest.mark.parametrize("events", [SWAPPED, [SWAPPED.moves[0]]], ids=["a game", "moves"])
def test_anything_but_events_is_refused(events):
    with pytest.raises(TypeError, match="event"):
        rounds_of(events)
