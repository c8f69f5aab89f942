"""These rules say what each kind of special does. No other rule distinguishes between the kinds."""

from typing import TypeAlias, assert_never

from attrs import define

from .._values.cards import Card
from .._values.enums import A, B, Pair, Player, Special
from .._values.events import AgeChanged, Swapped
from .._values.rules import Rules


@define
class Effect:
    """An effect is the special that counts in a round. `pips` is its roll, or 0 if there has been
    no roll."""

    player: Player
    special: Special
    pips: int


# A comparison is a tuple `(cards, ages, owned)`, in which each item is a pair for A and B. `cards`
# holds the brother on each player's side after any swap, and `ages` holds the ages that are
# compared. `owned` holds the brother that each player owns. It differs from `cards` only after a
# swap when the house rule `swap_changes_owner` is off.
Comparison: TypeAlias = tuple[Pair[Card], Pair[int], Pair[Card]]


def needs_roll(special: Special) -> bool:
    match special:
        case Special.PLUS | Special.MINUS:
            return True
        case Special.SWAP:
            return False
        case _:
            assert_never(special)


def take_effect(rules: Rules, played: Pair[Card], effect: Effect) -> Comparison:
    match effect.special:
        case Special.PLUS:
            return change_age(rules, played, effect.player, by=effect.pips)
        case Special.MINUS:
            return change_age(rules, played, effect.player, by=-effect.pips)
        case Special.SWAP:
            return swap(rules, played)
        case _:
            assert_never(effect.special)


def report(effect: Effect, ages: Pair[int]) -> AgeChanged | Swapped:
    match effect.special:
        case Special.PLUS | Special.MINUS:
            return AgeChanged(effect.player, effect.special, effect.pips, ages[effect.player])
        case Special.SWAP:
            return Swapped(effect.player)
        case _:
            assert_never(effect.special)


def change_age(rules: Rules, played: Pair[Card], player: Player, by: int) -> Comparison:
    # R7: the roll changes the age of the player's own brother, for this comparison only.
    age = played[player].age + by
    if rules.clamp_ages:
        age = min(max(age, 1), rules.brothers)
    ages = (age, played[B].age) if player is A else (played[A].age, age)
    return played, ages, played


def swap(rules: Rules, played: Pair[Card]) -> Comparison:
    # R8: the brothers change sides, and the claims stay. They also change owners, unless a house
    # rule says otherwise.
    cards = played[B], played[A]
    owned = cards if rules.swap_changes_owner else played
    return cards, (cards[A].age, cards[B].age), owned
