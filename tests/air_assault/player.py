"""Playing Air Assault on the page: the bot picks each order, and it is given by clicks alone."""

from random import Random

import counterfire
from counterfire.api.session import GameSession
from counterfire.engine.view import preview, view
from counterfire.games.air_assault.state import SEAT
from counterfire.games.air_assault.title import TITLE
from tests.web.player import Player


class Pilot(Player):
    """Keeps a twin of the served game, to learn which control carries a choice."""

    def start(self, path, scenario, seed, **options):
        game = counterfire.new_game(f"air-assault/{scenario}", seed=seed, options=options)
        game.save(path)
        self.match, self.clicked = GameSession.open(path.read_bytes()).match, lambda: None
        return self.upload(path, "person")

    def give_an_order(self):
        wanted, draft = TITLE.regular_bot().choose(view(self.match, SEAT), Random(0)), []
        while wanted:
            scene = TITLE.scene(preview(self.match, SEAT, draft))
            if wanted == ["fire"] and (seen := preview(self.match, SEAT, [*draft, "fire"])).asked:
                wanted = [*wanted, *TITLE.regular_bot().choose(seen, Random(0))]
            offer, control = max(
                ((offer, control) for offer, control in self._controls(scene) if _starts(wanted, offer.choices)),
                key=lambda found: len(found[0].choices),
                default=(None, None),
            )
            assert offer, f"nothing on the page gives {wanted[0]!r}"
            control().press("Enter")
            if offer.warning:
                self.page.locator("#question-yes").click()
            self.wait()
            draft, wanted = [*draft, *offer.choices], wanted[len(offer.choices) :]
            if not preview(self.match, SEAT, draft).drafting:
                for choice in draft:
                    self.match.play(choice)
                draft = []
            self.clicked()
        for choice in draft:
            self.match.play(choice)

    def _controls(self, scene):
        for button in scene.buttons:
            yield button.offer, lambda key=button.label: self.page.locator(f'#buttons [data-key="{key}"]').first
        on_cards = (button for sheet in scene.sheets for card in sheet.cards for button in card.buttons)
        for index, button in enumerate(on_cards):
            yield button.offer, lambda index=index: self.page.locator("#sheets button").nth(index)
        for index, shape in enumerate(shape for shape in (*scene.under, *scene.over) if shape.offer):
            yield shape.offer, lambda index=index: self.page.locator("#board .control").nth(index)


def _starts(wanted, choices):
    return tuple(wanted[: len(choices)]) == choices
