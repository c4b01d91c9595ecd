"""Heroes between fights, and those who are yet to join one."""

from ansage.language import _
from ansage.rules.joining import Join
from ansage.rules.party import Hero
from ansage.rules.state import Fight
from ansage.wording import terms


def hit_points(hero: Hero) -> str:
    return "" if hero.hp is None else f"{hero.hp}/{hero.profile.hp}"


def conditions(hero: Hero) -> list[str]:
    return [terms.condition(Fight(), each) for each in hero.conditions]


def hero(who: Hero) -> str:
    """Such as "Gordok  ·  9/30 HP  ·  cursed"."""
    return _line(who.name, who)


def counted(join: Join) -> str:
    return f"{join.members} × {join.profile.name}" if join.members else join.profile.name


def ally(join: Join) -> str:
    return _line(_("{name}, an ally").format(name=counted(join)), Hero(join.profile))


def _line(name: str, who: Hero) -> str:
    points = hit_points(who) and _("{value} HP").format(value=hit_points(who))
    return "  ·  ".join(filter(None, (name, points, ", ".join(conditions(who)))))
