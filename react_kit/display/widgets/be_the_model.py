"""Be the model: a prompt to read, and a box to reply in."""

import ipywidgets as widgets

from react_kit import markup
from react_kit.display.panels import diagnosed, prompt_view
from react_kit.display.role_play import RolePlay, misspelt_labels
from react_kit.display.widgets.parts import button, frame, pane, problem, reveal, row, text_area
from react_kit.protocol.messages import Status
from react_kit.trace.views import beat_card, beats


class BeTheModel:
    def __init__(self, play: RolePlay) -> None:
        self.play = play
        self.prompt, self.response = widgets.HTML(), widgets.HTML()
        self.reply = text_area("Your reply", 4, "Thought: ...\nAction: ...\nAction Input: ...")
        self.send = button("Send", self._send, main=True)
        self.restart = button("Start again", self._restart)
        heading = widgets.HTML(
            "<b>You are the model.</b> The prompt is all that you know. Scroll up for its start."
        )
        self.box = frame(
            heading, self.prompt, self.reply, row(self.send, self.restart), self.response
        )
        self._show()

    def _send(self) -> None:
        if not self.reply.value.strip():
            self.response.value = problem("Type a reply first. The prompt shows the format.")
            return
        typed = self.reply.value
        self.play.reply(typed)
        self._show()
        if self.play.trace.stop_reason:
            return
        step = self.play.trace.steps[-1]
        if step.status != Status.OK:
            self.reply.value = typed  # To mend, and send again.
        cards = [
            markup.card("Spelling", markup.prose(each), markup.ORANGE)
            for each in misspelt_labels(typed)
        ]
        cards += [beat_card(*beat) for beat in beats(step)]
        self.response.value = markup.block(
            markup.caption("What our code made of your last reply"), *cards
        )

    def _restart(self) -> None:
        self.play.restart()
        self._show()

    def _show(self) -> None:
        trace, waiting = self.play.trace, self.play.waiting
        self.reply.value = self.response.value = ""
        reveal(self.reply, bool(waiting))
        reveal(self.send, bool(waiting))
        if not waiting:
            self.prompt.value = diagnosed(trace)
            return
        self.prompt.value = pane(prompt_view(waiting).html, "rk-steady")
