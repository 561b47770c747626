"""The page in the system's Firefox. Playwright cannot drive it, so this speaks WebDriver BiDi."""

import asyncio
import json
import re
import shutil
import subprocess
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest
from net_relay import relay_to
from net_support import serving, site_at
from support import at_full_length

FIREFOX = shutil.which("firefox-esr")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr")
ENTER = "\ue007"
# The seat must survive with storage forbidden, as it is when all cookies are blocked.
BLOCK_STORAGE = 'user_pref("network.cookie.cookieBehavior", 2);'


class Tab:
    def __init__(self, socket, context=None):
        self.socket, self.context = socket, context

    async def call(self, method, **params):
        await self.socket.send_json({"id": 1, "method": method, "params": params})
        reply = await self.socket.receive_json(timeout=30)
        assert reply["type"] == "success", reply
        return reply["result"]

    async def another(self, address):
        tab = Tab(self.socket, (await self.call("browsingContext.create", type="tab"))["context"])
        size = {"width": 360, "height": 740}
        await tab.call("browsingContext.setViewport", context=tab.context, viewport=size)
        await tab.call(
            "browsingContext.navigate", context=tab.context, url=address, wait="complete"
        )
        return tab

    async def value(self, expression):
        script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        reply = await self.call("script.evaluate", target={"context": self.context}, **script)
        return json.loads(reply["result"]["value"]) if reply["type"] == "success" else None

    async def sees(self, text):
        async with asyncio.timeout(20):
            while text not in (await self.value("document.body.innerText") or ""):
                await asyncio.sleep(0.02)

    async def place(self, selector):
        box = await self.value(f"document.querySelector('{selector}').getBoundingClientRect()")
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    async def column(self, number):
        return await self.place(f"#columns > :nth-child({number})")

    async def touch(self, *fingers):
        """Each finger is the list of the places that it passes."""
        sources = []
        for number, places in enumerate(fingers):
            first, *rest = ({"type": "pointerMove", "x": x, "y": y} for x, y in places)
            down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
            source = {"type": "pointer", "id": f"{number}", "parameters": {"pointerType": "touch"}}
            sources.append(source | {"actions": [first, down, *rest, up]})
        await self.call("input.performActions", context=self.context, actions=sources)

    async def type(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        source = {"type": "key", "id": "keys", "actions": actions}
        await self.call("input.performActions", context=self.context, actions=[source])


@asynccontextmanager
async def firefox(folder, session, preferences=""):
    (folder / "user.js").write_text(preferences)
    command = [FIREFOX, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as program:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in program.stderr)))
            async with session.ws_connect(f"{address[0]}/session") as socket:
                await (first := Tab(socket)).call("session.new", capabilities={})
                yield first
        finally:
            program.terminate()


async def exchange(tab, friend, moves):
    """The tab has made the last of `moves`, and no other. The friend answers in column 15."""
    await friend.hear(moves=moves)
    await friend.send("move", column=14, ply=len(moves))
    await tab.sees("played column 15")
    await tab.sees("Your move")
    async with asyncio.timeout(20):
        while await tab.value("discs.children.length") != len(moves) + 1:
            await asyncio.sleep(0.02)


def test_fingers_keys_and_a_second_tab(tmp_path):
    async def scenario(address):
        async with site_at(address) as site, firefox(tmp_path, site.session) as browser:
            sizes = {"columns": 15, "rows": 6, "connect": 6}
            friend = await site.enter(create={"game": "connect4", "seat": 0, "starter": 1, **sizes})
            tab = await browser.another(link := f"{address}/r/{friend.room}")
            await tab.sees("Your move")
            one, two = await tab.column(2), await tab.column(9)
            await tab.touch([one], [two])
            await tab.touch([one, (2, one[1])])
            await tab.touch([one, await tab.column(5)])
            await exchange(tab, friend, [4])
            await tab.type("12")
            await exchange(tab, friend, [4, 14, 11])
            await tab.type(ENTER)
            await exchange(tab, friend, [4, 14, 11, 14, 11])
            await friend.send("name", name="W" * 24)
            await tab.sees("W" * 24)
            assert await tab.value("document.body.scrollWidth") <= 360
            await (await browser.another(link)).sees("Your move")
            await tab.sees("open in another tab")

    with serving() as address:
        asyncio.run(scenario(address))


@at_full_length
def test_a_reload_on_a_slow_link_with_storage_blocked(tmp_path):
    async def scenario(address, slow):
        async with site_at(address) as site, firefox(tmp_path, site.session, BLOCK_STORAGE) as one:
            friend = await site.enter()
            tab = await one.another(f"http://127.0.0.1:{slow.port}/r/{friend.room}")
            assert await tab.value("localStorage.length") is None
            await friend.hear()  # The tab has its seat, but does not know yet.
            await tab.call("browsingContext.reload", context=tab.context, wait="complete")
            await friend.send("move", column=3, ply=0)
            await tab.sees("Your move")
            await tab.touch([await tab.column(2)])
            assert (await friend.hear(moves=[3, 1]))["watchers"] == 0

    with serving() as address, relay_to(urlsplit(address).port, delay=0.3) as slow:
        asyncio.run(scenario(address, slow))
