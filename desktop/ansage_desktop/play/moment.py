"""What the card shows when no entry is due: a step in replay, or that the fight has ended."""

from functools import partial

from msgspec.structs import replace

from ansage.history.entries import BringBack, ContinueFrom
from ansage.history.step import Step
from ansage.language import _, ngettext
from ansage.rules.values import Ids
from ansage.views import log, review
from ansage.wording import terms
from ansage_desktop.controls.basics import Button, Label, hint
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.forms.card import Card, Foot, Form
from ansage_desktop.play.mending import MendForm, Way


class MomentForm(Form):
    """The step that replay shows, and what could be known then."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look = self.look
        self.sentence = Label("", wrap=True)
        self.later = hint(look, colour=look.colours.replay)
        self.knowledge = Label("", look.small, look.colours.muted, wrap=True)
        self.continue_here = self.link(_("Continue from here"), self._continue)
        self.bind("C", partial(self.context.actions.trigger, "correct"))
        insert = self.link(_("Insert after it"), partial(self._mend, Way.INSERT), "I")
        delete = self.link(_("Delete"), partial(self._mend, Way.DELETE))
        self._links = with_layout(row(insert, delete, None, self.continue_here, spacing=2))
        self.lay_out(self.sentence, self.later, self.knowledge, None, self._links)

    def present(self, who: Ids) -> None:
        controller, history, step = self.controller, self.controller.history, self.controller.step
        self._links.setVisible(controller.campaign.writable and not self._is_undone)
        self.continue_here.setVisible(step is not history.head)
        if self._is_undone:
            self._present_undone(step)
            return
        self.title = _("Step {number}").format(number=step.number)
        self.sentence.set_text(log.sentence(history, step))
        revised = history.past().revised(step.number)
        later = [log.sentence(history, history.line[revised.by - 1])] if revised else []
        notes = review.notes_on(history, step.number)
        later += [_("Note: {text}").format(text=each) for each in notes]
        self.later.set_text_or_hide("\n".join(later))
        self.knowledge.set_text_or_hide(_spelled_out(review.knowledge(history, step)))

    def entry(self) -> BringBack:
        return BringBack(self.controller.step.id)

    def foot(self) -> Foot:
        vary = replace(self.offer(_("Try it another way"), "vary", "variation"), key="")
        if self._is_undone:
            bring_back = self.confirm(_("Bring back"))
            return [replace(bring_back, why_not=self.context.writable.why_not()), None, vary, None]
        correct = replace(self.offer(_("Correct…"), "correct"), key="C")
        return [correct, self.offer(_("Note…"), "note"), vary, None]

    def submit(self) -> None:
        if self._is_undone:
            super().submit()

    @property
    def _is_undone(self) -> bool:
        return not self.controller.history.is_in_play(self.controller.step)

    def _mend(self, way: Way) -> None:
        self.context.actions.trigger("correct")
        if isinstance(form := self.card.form, MendForm):
            form.way.value = way
            self.card.focus()

    def _continue(self) -> None:
        if self.controller.is_finished:
            self.card.open(ReplaceForm)
        else:
            self.card.send(ContinueFrom(self.controller.position))

    def _present_undone(self, last: Step) -> None:
        history, run = self.controller.history, [last]
        while not history.is_in_play(fork := history.by_id(run[-1].parent)):
            run.append(fork)
        # Of a long run, its beginning and the step that is shown.
        ends = [*run[:-4:-1], None, *run[2::-1]] if len(run) > 7 else [*run[::-1]]
        told = (f"{step.number}  {log.sentence(history, step)}" if step else "…" for step in ends)
        self.title = _("Undone steps")
        self.sentence.set_text("\n".join(told))
        text = _(
            "What was entered after step {number} is undone in their place, and can be brought "
            "back the same way."
        )
        self.later.set_text_or_hide(
            text.format(number=fork.number) if fork is not history.head else ""
        )
        self.knowledge.hide()


class ReplaceForm(Form):
    """Before a finished fight is played on from an earlier step. Enter loses nothing."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.title, self.warning = _("Replace the real fight?"), Label("", wrap=True)
        self.confirms = _("Try it another way")
        advice = hint(self.look, _("A variation leaves the real fight as it was."))
        really = Button(_("Replace the real fight"), self._replace, role="danger")
        self.lay_out(self.warning, advice, row(really, None))

    def present(self, who: Ids) -> None:
        count = self.controller.history.head.number - self.controller.position
        text = ngettext(
            "The last step of the real fight is undone. What you enter next takes its place, also "
            "in the summary, the chronicle and the party's wounds.",
            "The last {count} steps of the real fight are undone. What you enter next takes their "
            "place, also in the summary, the chronicle and the party's wounds.",
            count,
        )
        self.warning.set_text(text.format(count=count))

    def submit(self) -> None:
        self.context.actions.trigger("vary")

    def _replace(self) -> None:
        self.card.send(ContinueFrom(self.controller.position))


class EndedForm(Form):
    """Also in a campaign that is read-only."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.explanation = hint(self.look)
        self.heal = self.link_to(_("Healing…"), "heal")
        self.tell = self.link_to(_("Tell the players…"), "tell")
        links = (self.link_to(_("Party and rest…"), "party"), self.heal, self.tell)
        self.lay_out(self.explanation, *(row(link, None) for link in links))

    def present(self, who: Ids) -> None:
        self.title = _("The fight has ended")
        text = _(
            "Go through it again, write its chronicle, or begin the next. Undo takes the end back."
        )
        if self.controller.campaign.variation:
            self.title = _("The variation has ended")
            text = _("It is saved with the fight, and never counts for the party or the totals.")
        if not self.controller.campaign.writable:
            self.title = _("Read-only")
            text = _("You can look at this campaign and export from it, but not change it.")
        self.explanation.set_text(text)
        for link, action_id in ((self.heal, "heal"), (self.tell, "tell")):
            link.setVisible(self.context.actions.by_id[action_id].is_enabled)

    def foot(self) -> Foot:
        summary = self.offer(_("Summary"), "summary", "primary")
        export, new = self.offer(_("Export…"), "export"), self.offer(_("New fight…"), "new-fight")
        return [summary, export, None, replace(new, key="")]

    def submit(self) -> None:
        """Enter has no meaning here: it may be one too many from the last turn."""


def _spelled_out(knowledge: review.Knowledge | None) -> str:
    if knowledge is None:
        return ""
    known = [f"· {each}" for each in (*knowledge.shouts, *knowledge.announcements)]
    lines = [_("Known at that moment:"), *known] if known else [_("Nothing had been said yet.")]
    if knowledge.unknown:
        lines.append(_("Not yet announced: {who}.").format(who=terms.series(knowledge.unknown)))
    return "\n".join(lines)
