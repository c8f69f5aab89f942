"""These rules count the score and end the game."""

from .._storage.brothers import ages_in
from .._storage.table import Table
from .._values.enums import OTHER, OVER, PLAYERS, A, B, EndReason, Pair, Player
from .._values.events import GameEnded
from .._values.moves import Forfeit
from .._values.result import Result
from .._values.rules import Rules


def scores(table: Table) -> Pair[int]:
    # E2: a score is the sum of the printed ages won.
    return ages_in(table.won(A)), ages_in(table.won(B))


def who_has_clinched(rules: Rules, score_a: int, score_b: int) -> Player | None:
    # E2: a player with more than half of all points cannot be overtaken.
    total = rules.total_points
    return A if 2 * score_a > total else B if 2 * score_b > total else None


def who_is_ahead(score_a: int, score_b: int) -> Player | None:
    # E2, E3: the higher score wins, and equal scores are a drawn game.
    return A if score_a > score_b else B if score_b > score_a else None


def ending(table: Table, rounds_played: int) -> EndReason | None:
    """Return the reason why the game is over after that many rounds, or None if it goes on."""
    rules = table.rules
    # E1: the game ends when no brother is left to play. A house rule can end it earlier.
    if not table.hands and not table.draw_piles:
        return EndReason.LAST_CARD
    if rules.end_at_majority and who_has_clinched(rules, *scores(table)):
        return EndReason.MAJORITY
    if is_last_round(rules, rounds_played):
        return EndReason.ROUND_LIMIT
    return None


def is_last_round(rules: Rules, round: int) -> bool:
    """Return whether the round limit ends the game with this round, whatever its verdict."""
    return rules.max_rounds is not None and round >= rules.max_rounds


def end_on_points(table: Table, reason: EndReason) -> None:
    a, b = scores(table)
    end_game(table, Result(who_is_ahead(a, b), (a, b), reason))


def forfeit(table: Table, move: Forfeit) -> None:
    # E4: the cards on the table go back into the hands without being shown, and the other player
    # wins.
    for player in PLAYERS:
        if play := table.plays[player]:
            table.return_to_hand(play.card)
        if special := table.played_specials[player]:
            table.take_back(player, special)
    table.clear()
    end_game(table, Result(OTHER[move.player], scores(table), EndReason.FORFEIT, move.timeout))


def end_game(table: Table, result: Result) -> None:
    table.wait_for(OVER)
    table.result = result
    table.tell(GameEnded, result)
