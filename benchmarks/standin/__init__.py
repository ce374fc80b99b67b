"""A stand-in Discord on loopback, with simulated players, for the real `president run` process.

async with StandIn(latency=0.04) as discord, BotProcess(discord, folder) as bot:
    party = Party(discord, humans=1, computers=3)
    party.begin()
    await bot.until(lambda: party.matches >= 1)
"""

from benchmarks.standin.faults import Fault
from benchmarks.standin.limits import LIFTED, Limits
from benchmarks.standin.players import Party
from benchmarks.standin.process import BotProcess
from benchmarks.standin.server import StandIn

__all__ = ["LIFTED", "BotProcess", "Fault", "Limits", "Party", "StandIn"]
