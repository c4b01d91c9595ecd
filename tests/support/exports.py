"""Exports as one text, or as a file."""

from ansage.exporting.export import pieces, save, type_of


def render_all(fights, form, **options):
    return "".join(pieces(fights, form, **options))


def render(history, form, *, players):
    return render_all([history], form, players=players)


def export(fights, path, **options):
    save(pieces(fights, type_of(path), **options), path)
