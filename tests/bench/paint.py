"""From the wire to a painted frame of the TV's scoreboard, and what Chromium does meanwhile."""

import json
import time
from collections import Counter
from random import Random
from statistics import median

from tests.bench.pages import scoreboard
from tests.bench.scripts import script_of
from tests.bench.tables import row, table
from tests.bench.workbench import workbench

GAMES = ("x01", "cricket", "football")
SLOWED = 6
SIGNALS = 40
# A dart's animation is over by then. A random part keeps darts out of step with the frames.
PAUSE_SECONDS = 0.4
STEPS = {
    "FunctionCall": "Script",
    "UpdateLayoutTree": "Style",
    "Layout": "Layout",
    "PrePaint": "Paint",
    "Paint": "Paint",
    "Layerize": "Paint",
}
# A message that is posted in an animation frame is delivered once that frame is painted.
AWAIT_PAINT = """() => {
    window.painted = new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
            console.timeStamp("painted");
            resolve(performance.timeOrigin + performance.now());
        };
        new MutationObserver((_, observer) => {
            observer.disconnect();
            requestAnimationFrame(() => port2.postMessage(0));
        }).observe(document.querySelector(".turn"), {
            subtree: true, childList: true, characterData: true,
        });
    });
    console.timeStamp("armed");
}"""


def paint_times(bench, page, game):
    """Yield the milliseconds from each dart's line to its frame."""
    random = Random(1)
    for command in script_of(game, 2, SIGNALS):
        time.sleep(PAUSE_SECONDS + random.random() / 60)
        if "segment" not in command:
            bench.display.drain()
            bench.display.command(command)
            continue
        page.evaluate(AWAIT_PAINT)
        time.sleep(0.05)
        began = time.time()
        bench.cable.say(command["segment"])
        # Asking at once would take the page's time.
        time.sleep(0.1)
        yield page.evaluate("painted") - 1000 * began


def steps_in(trace):
    """Return the main thread's median processor time in each step, from a dart to its frame."""
    darts, dart, busy_until = [], None, 0
    for event in sorted(json.loads(trace)["traceEvents"], key=lambda event: event["ts"]):
        if event["name"] == "TimeStamp":
            dart = Counter() if event["args"]["data"]["message"] == "armed" else None
            darts += [] if dart is None else [dart]
        elif dart is not None and event["name"] in STEPS and event["ts"] >= busy_until:
            dart[STEPS[event["name"]]] += event.get("tdur", 0) / 1000
            busy_until = event["ts"] + event.get("dur", 0)
    return [median(dart[step] for dart in darts) for step in dict.fromkeys(STEPS.values())]


def paint():
    steps = dict.fromkeys(STEPS.values())
    table("Wire to a painted frame, ms", f"Slowed {SLOWED}x", "At full speed", *steps)
    with workbench() as bench:
        bench.daemon.logged("the page is on")
        bench.display.command(script_of("x01", 2, 1)[0])
        with scoreboard(bench.daemon.web_port) as page:
            browser, devtools = page.context.browser, page.context.new_cdp_session(page)
            for game in GAMES:
                browser.start_tracing(page=page, categories=["devtools.timeline"])
                plain = median(paint_times(bench, page, game))
                trace = browser.stop_tracing()
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
                slowed = median(paint_times(bench, page, game))
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
                row(game, slowed, plain, *steps_in(trace))
