"""`make bench`: prints the tables of docs/speed.md, docs/records.md and docs/games/README.md."""

import sys

from tests.bench import (
    bots,
    competitions,
    costs,
    gg_rim,
    history,
    hits,
    interfaces,
    kicks,
    lamp,
    memory,
    menu,
    pages,
    paint,
    playability,
    playing,
    records,
    referee,
    replay,
    sharing,
    silent_beds,
    sound,
    stages,
    upkeep,
    venue,
    writes,
)

PARTS = {
    "hits": hits.hit_to_state,
    "refereed-hits": referee.hit_to_state,
    "lamp": lamp.hit_to_state,
    "stages": stages.stages,
    "sound": sound.sound,
    "costs": costs.costs,
    "writes": writes.writes,
    "interfaces": interfaces.interfaces,
    "page": pages.page,
    "paint": paint.paint,
    "memory": memory.memory,
    "playing": playing.playing,
    "upkeep": upkeep.upkeep,
    "competitions": competitions.competitions,
    "venue": venue.venue,
    "sharing": sharing.sharing,
    "history": history.history,
    "medley-exports": history.medley_exports,
    "records": records.records,
    "replay": replay.replay,
    "referee": referee.accuracy,
    "silent-beds": silent_beds.silent_beds,
    "menu": menu.accidents,
    "playability": playability.playability,
    "gg-rim": gg_rim.rim,
    "kicks": kicks.kicks,
    "bots": bots.bots,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        (PARTS | {"spreads": bots.find_spreads})[part]()
