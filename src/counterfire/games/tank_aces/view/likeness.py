"""Which model stands for a team."""

from counterfire.gamebase.open_table.models import models
from counterfire.games.tank_aces.setting import Setting, Unit
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import TeamType

# The vehicles and troops whose model has another name than their own.
_DRAWN_FOR = {
    "sherman-75": "sherman-75-late sherman-op m4a2-sherman",
    "sherman-v": "sherman-v-op",
    "lee": "m3-lee",
    "honey": "stuart-iii stuart-v m3a1-stuart",
    "jalopy": "stuart-iii-jalopy stuart-v-jalopy",
    "scott": "m8-scott",
    "achilles": "m10c",
    "greyhound": "m8-greyhound",
    "jeep": "recon-jeep",
    "panzer-iv": "panzer-iv-h panzer-iv-j",
    "panzer-iii": "panzer-iii-m panzer-iii-op",
    "panther": "panther-d",
    "tiger": "tiger-i",
    "king-tiger": "konigstiger",
    "stug": "stug-iii-g",
    "stuh": "stuh-42",
    "jagdpanzer": "jagdpanzer-iv",
    "jagdpanzer-70": "panzer-iv-70",
    "marder": "marder-ii marder-iii-h",
    "marder-m": "marder-iii-m",
    "eight-wheeler": "sdkfz-231",
    "flakpanzer": "flakpanzer-38t",
    "sdkfz-10": "sdkfz-10-5",
    "sdkfz-7-quad": "sdkfz-7-1",
    "sdkfz-7": "sdkfz-7-2",
    "crusader": "crusader-aa",
    "matilda": "matilda-cs",
    "valentine": "valentine-viii",
    "carrier": "universal-carrier",
    "isu-152": "su-152",
    "rifles": "rifle smg",
    "machine-gun": "rifle-mg mg german-mg",
    "rocket": "bazooka piat panzerschreck",
    "medium-gun": "gun-57mm gun-6-pdr pak40 zis-2 zis-3 ambush-medium-gun",
    "heavy-gun": "pak43 ambush-heavy-gun",
    "flak-88": "flak36",
}
MODEL_OF = {id_: model for model, ids in _DRAWN_FOR.items() for id_ in ids.split()}
# A user's own vehicle borrows a model by its `art`.
_BORROWED = {
    "sherman": "sherman-75",
    "sherman-long": "sherman-76",
    "light": "stuart",
    "open-turret": "m10",
    "howitzer": "priest",
    "panzer": "panzer-iv",
    "panther": "panther",
    "casemate": "jagdpanzer",
    "tiger": "tiger",
    "infantry": "rifles",
    "gun": "medium-gun",
}
_BY_MOBILITY = {"jeep": "dingo", "wheeled": "greyhound", "half-tracked": "half-track"}


def model_of(setting: Setting, unit: Unit) -> str:
    return model_of_type(setting.values, unit.type)


def model_of_type(values: Values, kind: TeamType) -> str:
    listed = values.vehicles if kind.kind == "tank" else values.troops
    id_ = next((id_ for id_, own in listed.items() if own.name == kind.name), "")
    if (name := MODEL_OF.get(id_, id_)) in models():
        return name
    if kind.art != "sherman":  # which is also the default
        return _BORROWED[kind.art]
    return _BY_MOBILITY.get(kind.mobility) or _BORROWED.get(kind.kind, "sherman-75")
