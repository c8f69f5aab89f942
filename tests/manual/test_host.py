"""The host that the hosting page shows."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from nostra import Game, Play, Player, Rules
from nostra.json import load_game, save_game

from ..support import A, B, blocks_of


@pytest.fixture
def host():
    names = {}
    exec(blocks_of("how-to/host.md")[0], names)
    return names["Host"]()


def next_move(host):
    player = host.game.to_act
    news = host.news(player)
    action = news["view"]["legal_actions"][0]
    return player, {"game": news["game"], "step": news["step"], "action": action}


def test_a_move_sent_from_many_threads_is_played_once(host):
    player, move = next_move(host)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: host.receive(player, move), range(8)))
    assert sorted(answers) == ["ok"] + ["stale"] * 7


@pytest.mark.parametrize("change", [{"step": None}, {"step": "0"}, {"action": 7}])
def test_a_malformed_move_plays_nothing(host, change):
    player, move = next_move(host)
    assert host.receive(player, move | change) == "malformed"
    assert host.game.step == 0


@pytest.mark.parametrize("key", ["game", "step", "action"])
def test_a_move_needs_every_key(host, key):
    player, move = next_move(host)
    del move[key]
    assert host.receive(player, move) == "malformed"


@pytest.fixture(params=["undo", "rematch"])
def go_back(request, host):
    def undo():
        assert host.undo(host.game_id, host.game.step, 0) == "ok"

    def rematch():
        host.time_out(A, host.game_id, host.game.step)
        assert host.rematch(host.game_id) == "ok"

    return {"undo": undo, "rematch": rematch}[request.param]


def play(host, actions):
    for _ in range(actions):
        assert host.receive(*next_move(host)) == "ok"


@pytest.mark.parametrize("is_over", [False, True])
def test_a_second_rematch_leaves_the_next_game_alone(host, is_over):
    host.time_out(A, first := host.game_id, 0)
    host.rematch(first)
    play(host, 2)
    if is_over:
        host.time_out(A, host.game_id, 2)
    game = host.game
    assert host.rematch(first) == "stale"
    assert host.game is game


def test_a_rematch_wipes_no_running_game(host):
    game = host.game
    assert host.rematch(host.game_id) == "stale"
    assert host.game is game


def test_a_repeated_undo_is_stale_even_at_the_same_step(host):
    play(host, 4)
    request = host.game_id, 4, 2
    assert host.undo(*request) == "ok"
    play(host, 2)
    assert host.undo(*request) == "stale"
    assert host.game.step == 4


def test_an_undo_that_comes_after_another_move_is_stale(host):
    play(host, 3)
    assert host.undo(host.game_id, 2, 0) == "stale"
    assert host.game.step == 3


def test_an_undo_that_comes_after_a_timeout_is_stale(host):
    play(host, 3)
    host.time_out(A, host.game_id, 3)
    assert host.undo(host.game_id, 3, 2) == "stale"
    assert host.game.result.timed_out


@pytest.mark.parametrize("number", [-1, 999, "0", None, 1.5, True, [0]])
def test_a_clients_bad_number_is_malformed(host, number):
    game = host.game
    assert host.news(A, host.game_id, number) == {"error": "malformed"}
    assert host.undo(host.game_id, 0, number) == "malformed"
    assert host.game is game


def test_an_old_tab_cannot_move_in_the_next_game(host, go_back):
    _, old = next_move(host)
    go_back()
    player, move = next_move(host)
    assert host.receive(player, move | {"game": old["game"]}) == "stale"
    assert host.receive(player, move) == "ok"


def test_an_old_tab_hears_the_whole_of_the_next_game(host, go_back):
    for _ in range(4):
        host.receive(*next_move(host))
    old = host.news(None)
    go_back()
    host.receive(*next_move(host))
    events = host.news(None, old["game"], len(old["events"]))["events"]
    assert [events[0]["type"], events[-1]["type"]] == ["dealt", "card_played"]


def test_a_client_is_told_only_what_is_new(host):
    old = host.news(None)
    host.receive(*next_move(host))
    (event,) = host.news(None, old["game"], len(old["events"]))["events"]
    assert event["type"] == "card_played"


def test_a_timer_of_an_earlier_game_ends_nothing(host, go_back):
    timer = Player.A, host.game_id, 0
    go_back()
    host.time_out(*timer)
    assert not host.game.is_over


def test_a_timer_that_fires_after_the_move_ends_nothing(host):
    timer = host.game.to_act, host.game_id, 0
    host.receive(*next_move(host))
    host.time_out(*timer)
    assert not host.game.is_over


SECRETS = ["the host's", "Ann's", "Bo's"]


@pytest.fixture
def fair():
    """The recipe for a deal that players can check, and what its example has made."""
    names = {}
    exec("".join(blocks_of("how-to/host.md")), names)
    return SimpleNamespace(**names)


def played_out(game):
    while (player := game.to_act) is not None:
        game = game.play(player, game.view(player).legal_actions[0])
    return load_game(save_game(game))


@pytest.fixture
def honest(fair):
    return played_out(fair.deal(SECRETS, Rules()))


def notes_of(fair, seat, game):
    """The notes of a player who agreed to `SECRETS` and the standard rules, and saw that game."""
    return fair.Notes(
        seat,
        Rules(),
        SECRETS[1 + seat],
        [fair.commitment_to(secret) for secret in SECRETS],
        actions=[action for player, action in game.actions if player is seat],
        views=[game.at(step).view(seat) for step in range(game.step)] + [game.view(seat)],
        events=list(game.events(seat)),
    )


def passes(fair, game, seat=A, secrets=SECRETS, **changes):
    """Check a game that the host has told to the player just as it now publishes it."""
    return fair.is_fair(game, secrets, replace(notes_of(fair, seat, game), **changes))


@pytest.mark.parametrize("seat", Player)
def test_an_honest_game_passes_however_it_ends(fair, honest, seat):
    middle = honest.at(5)
    assert passes(fair, honest, seat)
    assert passes(fair, middle.forfeit(seat), seat, gave_up=True)
    assert passes(fair, middle.forfeit(seat.other), seat)
    assert passes(fair, middle.forfeit(middle.to_act, timeout=True), seat)


@pytest.mark.parametrize("whose", range(3))
def test_nobody_can_pick_a_secret_after_seeing_the_others(fair, whose):
    picked = [*SECRETS[:whose], "the best of 3,000", *SECRETS[whose + 1 :]]
    assert not passes(fair, played_out(fair.deal(picked, Rules())), secrets=picked)


def test_a_host_cannot_slip_more_than_the_secrets_into_the_seed(fair, honest):
    as_an_object = dict.fromkeys(SECRETS, "the best of 3,000")
    assert fair.deal(as_an_object, Rules()).seed == honest.seed


def test_a_host_cannot_leave_out_a_players_secret_from_the_start(fair):
    own = ["one", "two", "three"]
    commitments = [fair.commitment_to(secret) for secret in own]
    assert not passes(fair, played_out(fair.deal(own, Rules())), A, own, commitments=commitments)


def test_a_host_cannot_change_the_rules_or_the_order_of_the_secrets(fair):
    assert not passes(fair, played_out(fair.deal(SECRETS, Rules(max_rounds=99))))
    assert not passes(fair, played_out(fair.deal(SECRETS[::-1], Rules())), A, SECRETS[::-1])


def test_a_saved_game_with_the_true_seed_and_other_cards_fails_the_check(fair, honest):
    stacked = Game.replay(Game.new(seed=1).moves, seed=honest.seed)
    laid_out = Game.new(start=Game.new(seed=1).state, seed=honest.seed)
    for game in played_out(stacked), played_out(laid_out), stacked.forfeit(B), laid_out:
        assert not passes(fair, game)


@pytest.mark.parametrize("timeout", [False, True])
def test_a_host_that_has_lost_cannot_publish_another_ending(fair, honest, timeout):
    winner = honest.result.winner
    notes = notes_of(fair, winner, honest)
    for step in range(honest.step):
        forged = honest.at(step).forfeit(winner, timeout=timeout)
        assert not fair.is_fair(forged, SECRETS, notes)


@pytest.mark.parametrize("seat", [A, 0])
def test_a_host_cannot_tell_a_player_that_they_gave_up(fair, honest, seat):
    forged = honest.at(5).forfeit(A)
    assert not fair.is_fair(forged, SECRETS, replace(notes_of(fair, A, forged), seat=seat))
    assert fair.is_fair(honest, SECRETS, replace(notes_of(fair, A, honest), seat=seat))


def test_an_action_may_come_too_late_for_a_forfeit(fair, honest):
    sent = notes_of(fair, player := honest.at(5).to_act, honest.at(6)).actions
    assert passes(fair, honest.at(5).forfeit(player.other), player, actions=sent)


def test_a_host_cannot_time_out_a_player_who_is_not_to_act(fair, honest):
    middle = honest.at(5)
    waiting = middle.to_act.other
    assert not passes(fair, middle.forfeit(waiting, timeout=True), waiting)


def test_an_unfinished_game_fails_the_check(fair, honest):
    assert not passes(fair, honest.at(5))


def test_a_host_cannot_refuse_or_replace_a_legal_action(fair, honest):
    first, *later = notes_of(fair, A, honest).actions
    assert not passes(fair, honest, actions=[Play(first.card, "younger"), *later])


def test_a_host_cannot_send_a_false_view_or_false_events(fair, honest):
    assert not passes(fair, honest, views=[Game.new(seed=1).view(A)])
    assert not passes(fair, honest, events=list(honest.events(None)))


def test_the_commitments_give_away_neither_a_secret_nor_the_seed(fair):
    assert {len(bytes.fromhex(secret)) for secret in fair.three_secrets} == {32}
    assert fair.game.seed.bit_length() > 200
    guessed = fair.deal(fair.commitments, Rules())
    assert fair.game.seed not in (*(int(each, 16) for each in fair.commitments), guessed.seed)


def test_each_secret_changes_the_seed_and_cannot_be_moved_into_another(fair):
    pairs = ["a", "b"], ["b", "a"], ["ab", ""], ["", "ab"], ["a", "c"], ['a", "b', ""]
    assert len({fair.deal(["host", *pair], Rules()).seed for pair in pairs}) == len(pairs)
