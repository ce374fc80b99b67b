import re
import signal
import socket
from itertools import cycle

import pytest
from playwright.async_api import expect

from tests.browser.phone import Phone, touch_screen

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="session")]
expect.set_options(timeout=20_000)

ROWS_OF_FACES = """message => {
    const rows = [[]], walker = document.createTreeWalker(message);
    while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.matches?.('img.custom-emoji')) rows.at(-1).push(node.alt);
        else if (node.nodeName === 'BR' || node.data?.trim()) rows.push([]);
    }
    return rows;
}"""


async def visit(page, demo):
    announced = demo.stdout.readline()
    assert "http://" in announced, demo.stderr.read()
    await page.goto(announced.split()[-1])


def button(within, label):
    return within.get_by_role("button", name=label, exact=True)


def lobby(page):
    return page.locator(".channel-message", has=button(page, "Add computer"))


def private(page):
    return page.locator(".channel-message", has_text="Only you can see this").last


def moves(page):
    """The green buttons and Pass, in the order shown."""
    return private(page).locator(".button-style-3").or_(button(private(page), "Pass"))


async def press(page, target):
    await target.click()
    await page.wait_for_function("() => !simcordPreview.pendingAction")
    receipt = await page.evaluate("simcordPreview.lastAction")
    assert receipt["settlement"] == "settled", receipt


async def view_as(page, name):
    picker = page.get_by_label("Viewing as")
    [viewer] = await picker.select_option(label=name)
    await page.wait_for_function("id => simcordPreview.viewerId === id && simcordPreview.ready", arg=viewer)


async def cards_in_hand(page):
    """Their names, once every face has loaded."""
    await expect(private(page).locator("img.custom-emoji").first).to_be_visible()
    await page.wait_for_function(
        "() => [...document.querySelectorAll('img.custom-emoji')].every(face => face.naturalWidth > 0)"
    )
    await expect(page.locator(".emoji-unavailable")).to_have_count(0)
    return max(await private(page).evaluate(ROWS_OF_FACES), key=len)


async def test_a_round_against_the_computers_then_the_second_seat(start_demo, page):
    demo = start_demo()
    await visit(page, demo)
    await press(page, button(lobby(page), "Deal"))
    assert len(set(await cards_in_hand(page))) >= 13

    await view_as(page, "Ben")
    await expect(private(page)).to_have_count(0)
    await press(page, button(page, "Join"))
    await expect(private(page)).to_have_count(1)

    await view_as(page, "Ann")
    next_round = button(private(page), "Next round")
    while True:
        await expect(moves(page).or_(next_round).first).to_be_visible()
        if await next_round.count():
            break
        await press(page, moves(page).first)
    await press(page, next_round)

    await view_as(page, "Ben")
    if await next_round.count():
        await press(page, next_round)
    assert len(set(await cards_in_hand(page))) >= 8

    demo.send_signal(signal.SIGINT)
    assert demo.communicate(timeout=20)[1] == ""
    assert demo.returncode == 0


async def test_two_seats_take_turns_against_the_clock(start_demo, page):
    await visit(page, start_demo("--no-history", delay=0.3))
    await view_as(page, "Ben")
    await press(page, button(page, "Join"))
    await view_as(page, "Ann")
    await press(page, button(lobby(page), "Deal"))

    hands, names = {}, cycle(("Ann", "Ben"))
    while len(hands) < 2:
        await view_as(page, name := next(names))
        if await moves(page).count():
            # The deadline is drawn at 60 seconds, so this shows that it counts down.
            await expect(page.get_by_role("log")).to_contain_text(re.compile(r"in [345][0-8] seconds"))
            hands[name] = set(await cards_in_hand(page))
            await press(page, moves(page).first)
    assert not hands["Ann"] & hands["Ben"]


async def test_a_reload_keeps_the_member_and_the_channel(start_demo, page):
    await visit(page, start_demo("--no-history"))
    await press(page, button(lobby(page), "Deal"))
    await expect(private(page).locator("img.custom-emoji").first).to_be_visible()
    await view_as(page, "Ben")
    await page.reload()
    await expect(page.get_by_label("Viewing as").locator(":checked")).to_have_text("Ben")
    await expect(button(page, "My hand").first).to_be_visible()
    await expect(private(page)).to_have_count(0)

    await page.get_by_label("Channel", exact=True).select_option(label="# game-night")
    await expect(page.get_by_role("log")).to_contain_text("run a game night here")
    await Phone(page).box.fill("/president help")
    await press(page, Phone(page).send)
    copy = await page.context.browser.new_page()
    await copy.goto(page.url)
    await expect(copy.get_by_label("Viewing as").locator(":checked")).to_have_text("Ben")
    await expect(copy.get_by_role("log")).to_contain_text("run a game night here")
    await expect(private(copy)).to_have_count(1)


async def test_a_visitor_runs_a_game_night_to_its_podium_by_touch(start_demo, browser):
    demo, page = start_demo(delay=0), await touch_screen(browser)
    phone, faults = Phone(page), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    await visit(page, demo)
    log = page.get_by_role("log")

    def wanted_in(channel):
        return page.get_by_role("button", name=re.compile(f"You are wanted in .*{channel}"))

    await phone.tap(wanted_in("game-night"))
    await phone.type("/president tournament")
    await phone.press("Sign up")
    await expect(log).to_contain_text("5 signed up")
    await phone.press("Begin")

    points = phone.messages.filter(has_text="Tournament points")
    step = moves(page).or_(button(private(page), "Next round"))
    step = step.or_(private(page).get_by_role("button", name="Give"))
    for stage in (1, 2, 3):
        await phone.tap(wanted_in(f"stage {stage}"))
        await expect(log).to_contain_text("round 1 of 2", ignore_case=True)
        await phone.press("My hand", phone.messages.filter(has_text="being dealt"))
        while True:
            await step.or_(points).first.wait_for()
            if await points.count():
                break
            await step.first.tap()
            await page.wait_for_function("() => !simcordPreview.pendingAction", polling=20)
        await expect(points).to_contain_text("Ann")
        await expect(points).not_to_contain_text("absent")
        await phone.tap(points.locator(".mention"))
        if stage < 3:
            await expect(button(page, "Organise").first).to_be_in_viewport()
            await phone.press("Organise")
            await phone.press("Skip the break")

    await expect(page.get_by_role("heading", name="is the champion!")).to_be_in_viewport()
    await expect(log).to_contain_text("The prize is the @Champion role.")
    demo.send_signal(signal.SIGINT)
    assert (demo.communicate(timeout=20)[1], faults) == ("", [])


async def test_a_slow_click_survives_an_edit_of_its_message(start_demo, page):
    await visit(page, start_demo("--no-history"))
    other = await page.context.browser.new_page()
    await other.goto(page.url)
    await other.wait_for_function("() => window.simcordPreview?.ready")

    # The page holds back the edit while the button is down, so the press arrives out of date.
    await button(lobby(page), "Deal").hover()
    await page.mouse.down()
    await press(other, button(other, "Add computer"))
    await page.wait_for_timeout(600)  # Longer than the page's polling interval.
    await page.mouse.up()

    assert len(await cards_in_hand(page)) in (10, 11)


async def test_a_green_button_stays_green_under_the_pointer(start_demo, page):
    await visit(page, start_demo("--no-history"))
    await press(page, button(lobby(page), "Deal"))
    green = private(page).locator(".button-style-3").first
    while await moves(page).first.inner_text() == "Pass":
        await press(page, moves(page).first)
    await green.hover()
    await expect(green).to_have_css("background-color", "rgb(0, 108, 55)")
    await page.mouse.down()
    await expect(green).to_have_css("background-color", "rgb(0, 108, 55)")


async def test_a_port_in_use_is_explained(start_demo):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        demo = start_demo("--no-history", "--port", str(port))
        complaint = demo.communicate(timeout=40)[1]
    assert demo.returncode == 1
    assert complaint.startswith(f"Port {port} is in use")
