"""The host that the hosting page shows."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from nostra import Game, Player, Rules
from nostra.json import load_game, save_game

from ..support import blocks_of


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
    return host.rematch if request.param == "rematch" else lambda: host.undo(0)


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


@pytest.fixture
def fair():
    """The recipe for a deal that players can check, with its secret, commitment and shares."""
    names = {}
    exec("".join(blocks_of("how-to/host.md")), names)
    return SimpleNamespace(**names)


def played_out(game):
    while (player := game.to_act) is not None:
        game = game.play(player, game.view(player).legal_actions[0])
    return load_game(save_game(game))


def passes(fair, game, secret=None):
    """The check, by a player who knows what was agreed."""
    return fair.is_fair(game, fair.commitment, secret or fair.secret, Rules(), fair.by_a, fair.by_b)


def test_an_honest_game_passes_the_check(fair):
    assert passes(fair, played_out(fair.deal(fair.secret, Rules(), fair.by_a, fair.by_b)))


def test_a_host_cannot_change_its_secret_the_rules_or_the_shares(fair):
    for secret, *terms in (
        ("another", Rules(), fair.by_a, fair.by_b),
        (fair.secret, Rules(max_rounds=99), fair.by_a, fair.by_b),
        (fair.secret, Rules(), "", fair.by_b),
        (fair.secret, Rules(), fair.by_b, fair.by_a),
    ):
        assert not passes(fair, played_out(fair.deal(secret, *terms)), secret)


def test_a_saved_game_with_the_true_seed_and_other_cards_fails_the_check(fair):
    stacked = Game.replay(Game.new().moves, seed=fair.game.seed)
    laid_out = Game.new(start=Game.new().state, seed=fair.game.seed)
    assert not passes(fair, played_out(stacked))
    assert not passes(fair, played_out(laid_out))


def test_the_commitment_gives_away_neither_the_secret_nor_the_seed(fair):
    assert len(bytes.fromhex(fair.secret)) == 32
    assert fair.game.seed.bit_length() > 200
    # Someone who has the commitment and both shares, and tries the obvious.
    guessed = fair.deal(fair.commitment, Rules(), fair.by_a, fair.by_b)
    assert fair.game.seed not in (int(fair.commitment, 16), guessed.seed)


def test_each_share_changes_the_seed_and_cannot_be_moved_into_the_other(fair):
    pairs = ["a", "b"], ["b", "a"], ["ab", ""], ["", "ab"], ["a", "c"], ['a", "b', ""]
    assert len({fair.deal(fair.secret, Rules(), *shares).seed for shares in pairs}) == len(pairs)
