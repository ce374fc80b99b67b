"""At a phone's width, results, podiums and boards keep each player to one line, and their figures in line."""

import pytest

from tests.club import Deck
from tools.studio import WIDTHS, labels, open_studio

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="session")]

NAMES = ("Gwenneth", "Benjamin", "Marianne", "Mohammed")
LINES = """message => {
    const lines = [];
    let line, block;
    const start = () => lines.push(line = {text: '', boxes: [], figures: null, heading: false});
    const walker = document.createTreeWalker(message);
    while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.nodeName === 'BR') start();
        if (node.nodeType !== Node.TEXT_NODE) continue;
        let parent = node.parentElement;
        while (getComputedStyle(parent).display.startsWith('inline')) parent = parent.parentElement;
        if (parent !== block) start();
        block = parent;
        for (let at = 0; at < node.length; at++) {
            if (node.data[at] === '\\n') { start(); continue; }
            const range = new Range();
            range.setStart(node, at);
            range.setEnd(node, at + 1);
            line.text += node.data[at];
            line.boxes.push(...range.getClientRects());
            line.heading = /^H[1-3]$/.test(block.nodeName);
            const code = node.parentElement.closest('code')?.getBoundingClientRect();
            if (code) line.figures = [Math.round(code.left), Math.round(code.right)];
        }
    }
    return lines
        .filter(line => line.figures || line.heading || line.text.includes('🏅'))
        .map(({boxes, ...line}) => (
        {...line, wraps: boxes.some(box => box.top > boxes[0].top + 12)}));
}"""


async def assert_lined_up(studio, message, players, blocks=1):
    await studio.picture(WIDTHS["phone"], message)
    lines = await studio.page.locator(f'.channel-message[data-message-id="{message.id}"]').evaluate(LINES)
    assert [line["text"] for line in lines if line["wraps"]] == []
    figures = [tuple(line["figures"]) for line in lines if line["figures"]]
    assert len(figures) == players
    assert len(set(figures)) == blocks


async def test_no_line_of_a_result_a_podium_or_a_board_wraps():
    """Tycoon has the largest scores of the presets."""
    deck = Deck(1)
    deck.dealt = 12
    async with open_studio(names=NAMES, rng=deck) as studio:
        await studio.slash("start", rules="tycoon", rounds=2)
        for who in (1, 2, 3):
            await studio.press("Join", studio.table, who)
        await studio.press("Deal", studio.table)
        await studio.play_until(lambda: "Next round" in labels(studio.table), people=4)
        await assert_lined_up(studio, studio.table, 0, blocks=0)
        await assert_lined_up(studio, studio.hand, 0, blocks=0)
        await studio.play_until(lambda: "Rematch" in labels(studio.table), people=4)
        await assert_lined_up(studio, studio.table, 4)
        await assert_lined_up(studio, await studio.press("Scores", studio.table), 4 + 4, blocks=2)
        await assert_lined_up(studio, await studio.slash("leaderboard"), 4)
        await assert_lined_up(studio, await studio.pick("Another board", "Points (30 20 10)"), 4)
