"""This module defines the record of one finished round."""

from typing import final

from attrs import frozen

from .enums import Player, Special
from .events import RoundEnded
from .fields import as_declared
from .moves import Play
from .numbers import Pips, RoundNumber


@final
@frozen(field_transformer=as_declared)
class Round:
    """This is the record of one finished round, as everybody saw it. It holds no secret.

    The fields ``plays``, ``specials``, ``counts`` and ``pips`` are the arguments that describe the
    round to :func:`judge` and to :meth:`Pad.record`.
    """

    number: RoundNumber
    leader: Player
    plays: tuple[Play, Play]
    """These are the brothers that A and B played, each with its claim. A swap does not change
    them, although it does change the ``cards`` of :attr:`ended`."""
    specials: tuple[Special | None, Special | None]
    """This is the special that each player played, even if they then had to take it back."""
    counts: Player | None
    """If both players played a special, this is the one who won the roll-off. Otherwise it is
    ``None``."""
    pips: Pips | None
    """If a plus or a minus took effect, this is the number that was rolled for it."""
    ended: RoundEnded
    """This is the outcome of the round."""
