"""The page's way of giving an order, without a browser: an offer, its preview, and more offers until it is sent."""

from collections import Counter

from counterfire.engine.view import view
from counterfire.service import screens

MOST_CLICKS = 200
EVERY = 10_000


def marked(scene):
    """The offers that the board invites: lit places, arrows, and counters with a ring."""
    ringed = [piece for piece in scene.pieces if {"ready", "target"} & set(piece.styles)]
    return [control.offer for control in (*scene.under, *scene.over, *ringed) if control.offer]


def kind(offer):
    return offer.choices[0].partition(" ")[0], offer.restart, bool(offer.warning)


def shuffled_by_kind(offers, luck):
    """One of each kind comes first, or a random walk among a hundred hexes would seldom press Done."""
    seen, ranked = Counter(), []
    for offer in luck.sample(offers, len(offers)):
        seen[kind(offer)] += 1
        ranked.append((seen[kind(offer)], offer))
    return [offer for _, offer in sorted(ranked, key=lambda pair: pair[0])]


def send_offers(session, seat, luck, each, depth, drafted=(), screen=None):
    """Take `each` offers of every kind, `depth` clicks deep, and finish each order at random. Counts what is sent."""
    screen = screen or screens.screen(session, view(session.match, seat))
    assert screen["prompt"], f"after {drafted}, the order is not sent and nothing is asked"
    assert len(drafted) < MOST_CLICKS, f"{drafted[:20]} never ends"
    scene, sent, taken = screen["scene"], 0, Counter()
    offers = [offer for offer in dict.fromkeys(scene.offers()) if not offer.settle and (depth or not offer.restart)]
    for offer in shuffled_by_kind(offers, luck):
        if taken[kind(offer)] == each or (sent and not depth):
            continue
        choices = (*(() if offer.restart else drafted), *offer.choices)
        answer = screens.draft(session, seat, choices)
        if "refusal" in answer:
            assert offer not in marked(scene), f"{choices} is lit, but: {answer['refusal']['reason']}"
            continue
        taken[kind(offer)] += 1
        if "screen" in answer:
            sent += send_offers(session, seat, luck, each, max(0, depth - 1), choices, answer["screen"])
        else:
            assert session.after(seat, choices).match.length > session.match.length
            sent += 1
    assert sent, f"after {drafted}, nothing that is offered finishes the order"
    return sent
