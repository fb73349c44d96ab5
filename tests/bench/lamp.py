"""From a board to a subscriber with a WLED lamp, against a daemon that has none."""

import time
from contextlib import ExitStack
from multiprocessing import get_context

from tests.bench.scripts import ENDLESS, script_of
from tests.bench.tables import compare, table
from tests.bench.workbench import workbench
from tests.rigs.wled import Wled

DARTS = 1000


def hit_to_state():
    table("With a lamp, ms", "p50", "No lamp p50", "Ratio", "p99", "No lamp p99")
    darts = [each["segment"] for each in script_of("x01", 2, 2 * DARTS) if "segment" in each]
    with workbench() as plain:
        plain.warm_up()
        for kind in ("is switched off", "never answers", "works"):
            with ExitStack() as stack:
                lamp = Wled(leds=144)
                if kind != "is switched off":
                    lamp.hangs = kind == "never answers"
                    # In this process, its threads would hold up the stopwatch.
                    process = get_context("fork").Process(target=_serve, args=[lamp])
                    process.start()
                    stack.callback(process.kill)
                lit = stack.enter_context(workbench(**{"lights.address": lamp.address})).warm_up()
                for bench in (lit, plain):
                    bench.display.command(ENDLESS)
                times = [[bench.throw(dart) for bench in (lit, plain)] for dart in darts[:DARTS]]
                assert ("the lamp at" in lit.daemon.log) == (kind != "works"), lit.daemon.log
            compare(f"The lamp {kind}", *zip(*times, strict=True))


def _serve(lamp):
    lamp.start()
    time.sleep(3600)
