"""The words of the notation, for the adapters. Their order gives the action numbers."""

_WORDS = (
    "abort act add aim board buy buy-scout cargo climb commend continue cover crew decline demote deploy descend "
    "discard done e edge end fire fly fuel hex high hold hover launch leave load low objective on pay promote "
    "recall relieve remove repair replace rest scout search sell sell-scout send shoot spend start stay swap target "
    "to unfuel unload unscout w withdraw "
)
VERBS = tuple(_WORDS.split())
