"""The picture of an ace's tank, which is its model on the table."""

import re
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from markupsafe import Markup

from counterfire.api import catalogue
from counterfire.campaign import linking
from counterfire.campaign.state import Campaign
from counterfire.gamebase.open_table import models
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import TeamType
from counterfire.games.tank_aces.view.likeness import model_of_type

_PAINTS = ("ot-dome", "ot-barrel", "ot-shade", "ot-camouflage")
"""The styles name these, so no drawing leads to them."""


class Mount(NamedTuple):
    name: str
    picture: Markup
    is_his: bool
    """If not, the picture is of the ace's tank in his nation's ready-made force."""


def mount(campaign: Campaign, player: int, values: Values) -> Mount:
    platoon, nation = campaign.force(player).mount, linking.nation_of(campaign, player, values)
    tanks = platoon.purchase.tanks if platoon else ()
    own = values.vehicles.get(tanks[0]) if tanks else platoon and campaign.stand_in(platoon)
    if isinstance(own, TeamType):
        return Mount(own.name, _picture(models.symbol(model_of_type(values, own), nation)), is_his=True)
    usual = values.vehicles[next(p.tanks[0] for p in linking.ready_made(campaign, player, values).platoons if p.ace)]
    picture = _picture(models.symbol(model_of_type(values, usual), nation))
    return Mount(platoon.name if platoon else usual.name, picture, is_his=False)


@cache
def _picture(symbol: str) -> Markup:
    """It holds only the parts that it uses, as a live page is fetched again and again."""
    parts = _parts()
    shown = [name for name in (symbol, f"{symbol}-turret") if name in parts]
    needed, drawn = [*shown, *_PAINTS], []
    for name in needed:
        drawn.append(ElementTree.tostring(parts[name], encoding="unicode"))
        needed += sorted(set(re.findall(r"#(ot-[\w-]+)", drawn[-1])).difference(needed))
    uses = "".join(f'<use href="#{name}"/>' for name in shown)
    box = parts[symbol].get("data-box")
    return Markup(f'<svg class="emblem" viewBox="{box}" aria-hidden="true"><defs>{"".join(drawn)}</defs>{uses}</svg>')


@cache
def _parts() -> dict[str, ElementTree.Element]:
    art = re.sub(r' xmlns="[^"]*"', "", catalogue.find_title(linking.GAME).art())
    return {part.attrib["id"]: part for part in ElementTree.fromstring(f"<art>{art}</art>").iterfind(".//*[@id]")}
