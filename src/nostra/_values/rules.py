"""This module defines the house rules."""

from typing import Annotated, Any, SupportsIndex, TypeAlias, cast, final

from attrs import Attribute, evolve, field, fields, fields_dict, frozen

from .cards import DECK, MAX_AGE, Card
from .checks import Between, between, instance, integer, member, shown, suggestion
from .enums import SPECIALS, DeadHeat, SpecialWindow
from .errors import InvalidValueError, ParseError

MAX_FACES = 6
MAX_COPIES = 4
MAX_SPECIALS = MAX_COPIES * len(SPECIALS)
# This is the highest value for `max_rounds`, and for the round of a prepared position.
MAX_ROUND = 10**15
# This bounds any round number that is read from JSON. It is the largest integer that JavaScript
# holds exactly.
LAST_ROUND = 2**53 - 1
RoundLimit: TypeAlias = Annotated[int, Between(1, MAX_ROUND)]
_CONSTANTS = {"true": True, "false": False, "none": None}


def _number(value: SupportsIndex) -> int:
    try:
        return integer("", value)
    except TypeError:
        # The field's validator refuses this value next, with an error that names the rule.
        return cast("int", value)


def _limit(value: SupportsIndex | None) -> int | None:
    return None if value is None else between("max_rounds", value, 1, MAX_ROUND)


def _window(value: SpecialWindow | str) -> SpecialWindow:
    return member("special_window", value, SpecialWindow)


def _dead_heat(value: DeadHeat | str) -> DeadHeat:
    return member("dead_heat", value, DeadHeat)


def _switch(_: object, rule: "Attribute[bool]", value: bool) -> None:
    instance(rule.name, value, bool)


@final
@frozen(kw_only=True, repr=False)
class Rules:
    """This class holds a set of house rules. Each field's default is its value in the standard
    game."""

    special_window: SpecialWindow = field(default=SpecialWindow.OPEN, converter=_window)
    """With ``"sealed"``, the players choose their specials in secret, and show them together (rule
    R4)."""
    dead_heat: DeadHeat = field(default=DeadHeat.BOTH_WRONG, converter=_dead_heat)
    """With ``"printed_age"``, the printed ages decide between two brothers who end up with the same
    age and robe (rule R10)."""
    swap_changes_owner: bool = field(default=True, validator=_switch)
    """If true, a swap makes each player the owner of the brother that the opponent played. If
    false, the brothers are exchanged only for deciding whose claim was right, and each keeps his
    owner (rule R8)."""
    clamp_ages: bool = field(default=False, validator=_switch)
    """If true, a plus or minus cannot take an age below 1 or above ``brothers`` (rule R7)."""
    end_at_majority: bool = field(default=False, validator=_switch)
    """If true, the game ends as soon as a player has more than half of all points (rule E2)."""
    max_rounds: RoundLimit | None = field(default=None, converter=_limit)
    """This is the last round to be played, or ``None`` for no :ref:`round limit <round-limit>`."""
    plus_cards: int = field(default=2, converter=_number, validator=Between(0, MAX_COPIES))
    """This is the number of plus cards, from 0 to 4 (rule M2)."""
    minus_cards: int = field(default=2, converter=_number, validator=Between(0, MAX_COPIES))
    """This is the number of minus cards, from 0 to 4 (rule M2)."""
    swap_cards: int = field(default=2, converter=_number, validator=Between(0, MAX_COPIES))
    """This is the number of swap cards, from 0 to 4 (rule M2)."""
    brothers: int = field(default=12, converter=_number, validator=Between(1, MAX_AGE))
    """This is the highest age in the game, from 1 to 12. The deck has two cards, a noble and a
    king, for each age from 1 to this number (rule M1)."""
    hand_size: int = field(default=3, converter=_number, validator=Between(1, MAX_AGE))
    """This is the number of brothers in a full hand, from 1 to 12 (rule S3)."""
    die_faces: int = field(default=6, converter=_number, validator=Between(2, MAX_FACES))
    """This is the number of faces of the die, from 2 to 6 (rule M3)."""

    @classmethod
    def parse(cls, *settings: str) -> "Rules":
        """Read house rules from settings such as ``hand_size=2``, as the flag ``--rule`` does.

        Letter case and surrounding spaces are ignored, and a name may have hyphens for underscores.

        :param settings: texts of the form ``name=value``. A value is a number, ``true``, ``false``,
            ``none``, or a word such as ``sealed``. If a rule is set twice, the last value counts.
        :return: the standard rules, with these changes.
        :raises ParseError: if a rule is unknown, or cannot have that value.

        >>> Rules.parse("hand_size=2", "clamp-ages = true")
        Rules(clamp_ages=True, hand_size=2)
        """
        values = dict(map(_read_setting, settings))
        try:
            return cls(**values)
        except (TypeError, InvalidValueError) as error:
            raise ParseError(str(error)) from None

    @property
    def deck(self) -> tuple[Card, ...]:
        """These are all the brothers in the game, with the youngest first."""
        return DECK[: 2 * self.brothers]

    @property
    def total_points(self) -> int:
        """This is the sum of the ages of all the brothers in the game."""
        return self.brothers * (self.brothers + 1)

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in changed_rules(self).items())
        return f"Rules({', '.join(changed)})"


def _read_setting(text: str) -> tuple[str, Any]:
    name, equals, word = instance("each setting", text, str).lower().partition("=")
    name, word, names = name.strip().replace("-", "_"), word.strip(), fields_dict(Rules)
    if name not in names:
        hint = suggestion(name, names) or f"; choose from {', '.join(names)}"
        raise ParseError(f"there is no rule {shown(name)}{hint}")
    if not equals:
        raise ParseError(f"expected {name}=VALUE")
    try:
        return name, int(word)
    except ValueError:
        return name, _CONSTANTS.get(word, word)


def changed_rules(rules: Rules) -> dict[str, Any]:
    """Return the house rules that differ from the standard game, by name."""
    return {
        rule.name: value
        for rule in fields(Rules)
        if (value := getattr(rules, rule.name)) != rule.default
    }


STANDARD = Rules()
# Without a limit, two bots could both be wrong in every round, and play for ever.
UNATTENDED_ROUNDS = 200
UNATTENDED = Rules(max_rounds=UNATTENDED_ROUNDS)


def with_round_limit(rules: Rules, first_round: int = 1) -> Rules:
    """Add a limit of 200 rounds to rules that have none, so that a game between bots must end."""
    if instance("rules", rules, Rules).max_rounds is None:
        last_round = first_round + UNATTENDED_ROUNDS - 1
        return evolve(rules, max_rounds=min(last_round, MAX_ROUND))
    return rules
