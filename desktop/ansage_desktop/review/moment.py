"""In replay: the step shown, what could be known then, and the ways to mend it."""

from ansage.history.entries import BringBack
from ansage.history.step import Step
from ansage.language import _
from ansage.rules.values import Ids
from ansage.views import log, review
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.review.variation.count import display_count


class MomentDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.sentence = Label("", wrap=True)
        self.later = hint(look, colour=look.colours.replay)
        self.knowledge = Label("", look.small, look.colours.muted, wrap=True)
        labels = {"correct": _("Correct…"), "strike": _("Strike…"), "note": _("Note…")}
        self.insert = self.action_button(_("Insert after this step…"), "insert", role="flat")
        self.insert.setFont(look.cell)
        self.buttons = {name: self.action_button(text, name) for name, text in labels.items()}
        self.continue_here = context.button(_("Continue from here"), "continue", role="flat")
        self.continue_here.setFont(look.cell)
        self.vary = context.button(_("Try it another way"), "vary", role="variation")
        self.vary.setFont(look.cell)
        self.variations = context.button("", "variations", role="flat")
        self.variations.setFont(look.cell)
        self.bring_back = self.primary_button(_("Bring back"))
        self.lay_out(
            *(
                self.sentence,
                self.later,
                self.knowledge,
                row(self.insert, None, self.continue_here),
            ),
            buttons=[self.bring_back, *self.buttons.values()],
            beside_title=with_layout(row(self.variations, self.vary)),
        )

    def present(self, who: Ids) -> None:
        controller, history, step = self.controller, self.controller.history, self.controller.step
        is_in_play = history.is_in_play(step)
        for name, button in self.buttons.items():
            button.setVisible(is_in_play)
            button.setEnabled(self.context.actions.by_id[name].is_enabled)
        self.insert.setVisible(self.context.actions.by_id["insert"].is_enabled)
        self.bring_back.setVisible(not is_in_play)
        self.bring_back.enable_if(controller.campaign.writable, _("The campaign is read-only."))
        self.continue_here.setVisible(self.context.actions.by_id["continue"].is_enabled)
        text = _("Continue from here")
        self.continue_here.set_text(f"{text}…" if controller.is_finished else text)
        display_count(self.variations, controller.campaign)
        self.vary.setVisible(controller.campaign.writable)
        if not is_in_play:
            self._present_undone(step)
            return
        self.set_title(_("Step {number}").format(number=step.number))
        self.sentence.set_text(log.sentence(history, step))
        revised = history.past().revised(step.number)
        later = [log.sentence(history, history.line[revised.by - 1])] if revised else []
        later += [
            _("Note: {text}").format(text=each) for each in review.notes_on(history, step.number)
        ]
        self.later.set_text_or_hide("\n".join(later))
        self.knowledge.set_text_or_hide(_spelled_out(review.knowledge(history, step)))

    def entry(self) -> BringBack:
        return BringBack(self.controller.step.id)

    def submit(self) -> None:
        if not self.controller.history.is_in_play(self.controller.step):
            super().submit()

    def _present_undone(self, last: Step) -> None:
        history, run = self.controller.history, [last]
        while not history.is_in_play(fork := history.by_id(run[-1].parent)):
            run.append(fork)
        # Of a long run, its beginning and the step that is shown.
        ends = [*run[:-4:-1], None, *run[2::-1]] if len(run) > 7 else [*run[::-1]]
        told = (f"{step.number}  {log.sentence(history, step)}" if step else "…" for step in ends)
        self.set_title(_("Undone steps"))
        self.sentence.set_text("\n".join(told))
        text = _(
            "What was entered after step {number} is undone in their place, and can be brought "
            "back the same way."
        )
        self.later.set_text_or_hide(
            text.format(number=fork.number) if fork is not history.head else ""
        )
        self.knowledge.hide()


def _spelled_out(knowledge: review.Knowledge | None) -> str:
    if knowledge is None:
        return ""
    known = [f"· {each}" for each in (*knowledge.shouts, *knowledge.announcements)]
    lines = [_("Known at that moment:"), *known] if known else [_("Nothing had been said yet.")]
    if knowledge.unknown:
        lines.append(_("Not yet announced: {who}.").format(who=terms.series(knowledge.unknown)))
    return "\n".join(lines)
