"""Every feature offers samples, and they fit the limits that SimCord knows, in every language."""

from importlib import import_module

import pytest
from simcord.components import validate_components

from bot.text.locales import languages, speaking
from bot.text.render_options import RenderOptions
from cogs import FEATURES
from cogs.self_test.screens import as_sample
from engine.cards import CARD_NAMES, CARDS

COMPONENTS_V2 = 1 << 15
RENDER = RenderOptions({card: f"<:{CARD_NAMES[card]}_10:{(1 << 60) + card}>" for card in CARDS})


@pytest.mark.parametrize("feature", [name for name in FEATURES if name != "cogs.self_test"])
def test_a_features_samples_fit(feature):
    samples = import_module(feature).samples()
    assert samples
    for language in languages():
        with speaking(language):
            for draw in samples.values():
                screen = as_sample(draw(RENDER))
                assert not screen.content
                validate_components(screen.components, flags=COMPONENTS_V2)
