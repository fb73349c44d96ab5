"""The part of `boardd stats NAME` that says what to practise, and lists the player's bests."""

import json
import shlex

from boardd.cli.play.scoreboard import console
from boardd.cli.records.bars import bars
from boardd.protocol.models import Json


def show_practice(player: Json) -> None:
    console.print("\nWhat to practise", style="bold")
    for weakest in player["weakest"].values():
        start = weakest["start"]
        words = ["boardd", "play", start["game"], player["name"], *_settings(start["options"])]
        console.print(weakest["text"])
        console.print(f"  {weakest['offer']}: {shlex.join(words)}", style="dim", soft_wrap=True)
    if player["drills"]:
        console.print("\nPersonal bests", style="bold")
    for drill in player["drills"]:
        name, trend = " ".join([drill["title"], *_settings(drill["options"])]), drill["trend"]
        console.print(
            f"{name}: {drill['figure'].lower()}, best {drill['best']:.10g}, "
            f"latest {trend[-1]:.10g}, played {drill['attempts']} {bars(trend)}"
        )


def _settings(options: Json) -> list[str]:
    return [
        f"{key}={value if isinstance(value, str) else json.dumps(value)}"
        for key, value in options.items()
    ]
