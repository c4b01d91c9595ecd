"""A combatant's part in one round: its roll, what it announced, and what came of that.

Fields that end in `_at` hold `Fight.clock`, which only tells what came before what.
"""

from collections.abc import Iterable

from msgspec import Struct

from ansage.rules.dice import points, stored_amount
from ansage.rules.values import Announcement, Blow, EffectKind, Id, Lapse, Outcome, Stance


class TurnEffect(Struct, frozen=True):
    """What a turn did to one target."""

    kind: EffectKind
    target: Id | None
    amount: int = 0
    """After armour."""
    absorbed: int = 0
    """What the armour took."""
    text: str = ""
    secret: bool = False


class ThrownBlow(Struct, frozen=True):
    """A blow with the two numbers that held when it was thrown."""

    blow: Blow
    attacks_on: int
    dodges_on: int
    successes: int | None
    dodge_successes: int | None
    """Each is None where no dice were thrown."""

    @property
    def hits(self) -> bool | None:
        """None where the attack's dice are rolled at the table."""
        return None if self.successes is None else self.successes > (self.dodge_successes or 0)

    @property
    def amount(self) -> int | None:
        return points(stored_amount(self.blow.amount)) if self.blow.amount else None


def successes(faces: Iterable[int], number: int) -> int:
    return sum(face >= number for face in faces)


class Turn(Struct, frozen=True):
    rolled: int | None = None
    die: int | None = None
    roll_kept: bool = False
    first_at: int = 0
    """When the GM put it first in a tie."""
    delayed_to: int | None = None
    delayed_at: int = 0
    announcement: Announcement | None = None
    announced_at: int = 0
    despite_fall: bool = False
    skipped: bool = False
    interrupted: bool = False
    """Its sustained action was broken, before or after its turn."""
    outcome: Outcome | None = None
    acted_at: int = 0
    lapse: Lapse | None = None
    target: Id | None = None
    effects: tuple[TurnEffect, ...] = ()
    rounds: int = 0
    """Those that its sustained action has reached, or the aim that its attack spent."""
    sustained_since: int = 0
    """When the first of these rounds was announced."""
    took_effect: bool = False
    first_after_delay_at: int = 0
    """Kept apart from `first_at`, because it must not reach back into the announcing order."""
    surprised: bool = False
    throws: tuple[ThrownBlow, ...] = ()

    @property
    def initiative(self) -> int | None:
        if self.rolled is None or self.delayed_to is None:
            return self.rolled
        # A roll corrected downwards can end up below an earlier delay.
        return min(self.rolled, self.delayed_to)

    @property
    def damage(self) -> int | None:
        """All that it dealt."""
        harmful = (EffectKind.HIT, EffectKind.DAMAGE)
        amounts = [effect.amount for effect in self.effects if effect.kind in harmful]
        return sum(amounts) if amounts else None

    @property
    def has_missed(self) -> bool:
        return {effect.kind for effect in self.effects} == {EffectKind.MISS}

    @property
    def came_off(self) -> bool:
        """A miss stays a miss, whatever else was done in the same turn."""
        kinds = {effect.kind for effect in self.effects}
        is_miss = EffectKind.MISS in kinds and EffectKind.HIT not in kinds
        return self.outcome is Outcome.DONE and not (self.interrupted or is_miss)

    @property
    def stance(self) -> Stance:
        return self.announcement.stance if self.announcement else Stance.NORMAL
