"""What the command line itself says. The type checker notices a missing text."""

from typing import NamedTuple


class Words(NamedTuple):
    names: tuple[str, str]
    seed: str
    welcome: str
    prompt: str
    pick_a_number: str
    goodbye: str
    house_rules: str
    rules: str


ENGLISH = Words(
    names=("Human", "Bot"),
    seed="Seed: {seed}",
    welcome='Type a number or a move such as "K7 older". "help" gives the rules, "quit" leaves.',
    prompt="Your move: ",
    pick_a_number="Pick a number from 1 to {count}.",
    goodbye="Goodbye.",
    house_rules="House rules in this game: {rules}",
    rules="""\
Twelve brothers, aged 1 to 12, each come as a noble (N) and as a king (K).
Win brothers: their ages are your points, and 79 of the 156 are enough.

Each round the leader plays a brother face down and claims that he is "older"
or "younger" than the other. The follower does the same. Either may bluff.
Then both are turned up. At equal ages the king is the older.

  Both right   Each wins their own brother.
  One right    That player wins both, and the other draws a special.
  Both wrong   Each shuffles their brother back into their draw pile.

Both draw a brother and the lead changes. The game ends when all are won.

Once the brothers are up, each player may play one special:
  Plus, Minus  Roll the die and change your brother's age by that much.
  Swap         The brothers change sides; the claims stay.
If both play one, a roll-off decides whose counts, and the other goes back.
Same age in the same robe: both claims are wrong. Printed ages always score.

Type a number from the list, or K7 older, N3 y, plus, minus, swap, pass, quit.""",
)

GERMAN = Words(
    names=("Mensch", "Computer"),
    seed="Startwert: {seed}",
    welcome="Tippe eine Zahl oder einen Zug wie „K7 älter“. „hilfe“ erklärt, „ende“ beendet.",
    prompt="Dein Zug: ",
    pick_a_number="Wähle eine Zahl von 1 bis {count}.",
    goodbye="Auf Wiedersehen.",
    house_rules="Hausregeln in diesem Spiel: {rules}",
    rules="""\
Zwölf Brüder, 1 bis 12 Jahre alt, gibt es je als Adel (A) und als König (K).
Gewinne Brüder: Ihr Alter zählt als Punkte, und 79 der 156 genügen zum Sieg.

Der Spielführer legt einen Bruder verdeckt aus und sagt, ob er „älter“ oder
„jünger“ ist als der andere, dann der Gegenspieler. Bluffen ist erlaubt.
Beide Brüder werden aufgedeckt. Bei gleichem Alter ist der König der ältere.

  Beide haben recht  Jeder gewinnt den eigenen Bruder.
  Einer hat recht    Er gewinnt beide, der andere zieht eine Sonderkarte.
  Beide irren sich   Jeder mischt seinen Bruder in seinen Nachziehstapel.

Beide ziehen nach, der Spielführer wechselt. Sind alle gewonnen, ist Schluss.

Nach dem Aufdecken darf jeder eine Sonderkarte spielen:
  Plus, Minus  Würfle und ändere das Alter deines Bruders um die Augenzahl.
  Tausch       Die Brüder wechseln die Seite; die Aussagen bleiben.
Spielen beide eine, wird ausgewürfelt, welche gilt; die andere geht zurück.
Gleiches Alter und Gewand: Beide irren sich. Punkte gibt es wie aufgedruckt.

Tippe eine Zahl oder K7 älter, A3 jünger, plus, minus, tausch, passen, ende.""",
)

WORDS = {"en": ENGLISH, "de": GERMAN}
HELP = {"help", "hilfe", "h", "?"}
QUIT = {"quit", "exit", "q", "ende", "beenden"}
