"""A stand-in Discord on loopback, with simulated players, for the real `president run` process.

async with StandIn(latency=0.04) as discord, BotProcess(discord, folder) as bot:
    party = Party(discord, humans=1, computers=3)
    party.begin()
    await bot.until(lambda: party.matches >= 1)
"""

from tests.standin.faults import Fault
from tests.standin.limits import LIFTED, Limits
from tests.standin.players import Party
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

__all__ = ["LIFTED", "BotProcess", "Fault", "Limits", "Party", "StandIn"]
