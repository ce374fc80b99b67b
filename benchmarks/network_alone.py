#!/usr/bin/env python
"""The `president` command, with an expert that does not search: to seat the network alone at a referee."""

from unittest.mock import patch

from bot.cli import main
from engine.players import Level, policy
from engine.players.levels import COMPUTERS

if __name__ == "__main__":
    with patch.object(COMPUTERS[Level.EXPERT], "choose", lambda view, rng: policy.choose(view)):
        main()
