"""The result in words that read rightly from either seat."""

from counterfire.games.air_power.state import Battle


def why_it_ended(battle: Battle, stored: str) -> str:
    """Records store a text that calls the loser "the enemy"."""
    if not (battle.result and battle.result.winners):
        return stored
    setting, won = battle.setting, battle.result.winners[0]
    winner, loser = (f"the {setting.sides[side].name} side" for side in (won, setting.enemy(won)))
    return stored.replace(": the enemy", f": {loser}", 1).replace(": they hold", f": {winner} holds", 1)
