"""The words of the notation, for the adapters. Their order gives the action numbers."""

_WORDS = (
    "ahead aim all bomb build buy cut demolish dismount done drop end enter exit explode fire guns hold intercept "
    "jump land launch leave left load merge mount move n ne nw one place ram raze right s se sell speed split stop "
    "stow suggest sw target to unload with withdraw "
)
VERBS = tuple(_WORDS.split())
