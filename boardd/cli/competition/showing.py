"""Prints competitions in a terminal."""

from boardd.cli.play.scoreboard import console
from boardd.cli.tables import print_table
from boardd.protocol.competition import CompetitionState, ShownMatch


def print_list(states: list[CompetitionState]) -> None:
    rows = [(s.id, s.name, s.format, len(s.entrants), _progress(s), s.prompt) for s in states]
    print_table("Competitions", ("Id", "Name", "Format", "Entrants", "Played", "Now"), rows)
    if not rows:
        print("There is none yet. Make one on the page, or with `boardd competition create`.")


def print_draw(state: CompetitionState) -> None:
    _print_title(state)
    rows = [(seed, each.name, each.rating) for seed, each in enumerate(state.entrants, 1)]
    print_table("The draw", ("Seed", "Name", "Rating"), rows)


def print_competition(state: CompetitionState) -> None:
    _print_title(state)
    for table in state.tables:
        rows = []
        for row in table.rows:
            figures = row.played, row.won, row.drawn, row.lost, f"{row.legs_won}-{row.legs_lost}"
            rows.append((row.place, _name(state, row.entrant), *figures))
        print_table(table.label, ("", "Name", "Played", "Won", "Drawn", "Lost", "Legs"), rows)
    matches = [
        (match.number, match.label, _sides(state, match), _outcome(state, match))
        for match in state.matches
        if match.status != "unneeded"
    ]
    is_whole = len(matches) == state.match_count
    title = "Matches" if is_whole else "Some of the matches (`export` has them all)"
    print_table(title, ("", "Round", "Sides", ""), matches)
    if state.format != "round-robin":
        places = [(e.place, _name(state, n)) for n, e in enumerate(state.entrants) if e.place]
        print_table("Places", ("", "Name"), sorted(places))


def _print_title(state: CompetitionState) -> None:
    week = f", week {state.week} of {state.weeks}" if state.week else ""
    console.print(state.name, style="bold")
    console.print(f"{state.format}, {state.game}{week}, {_progress(state)} played, id {state.id}")
    console.print(state.prompt)


def _progress(state: CompetitionState) -> str:
    return f"{state.finished_count} of {state.match_count}"


def _name(state: CompetitionState, entrant: int) -> str:
    return state.entrants[entrant].name + " (withdrawn)" * state.entrants[entrant].withdrawn


def _sides(state: CompetitionState, match: ShownMatch) -> str:
    sides = sorted(match.sides, key=lambda side: side.rank or 0) if match.sides[2:] else match.sides
    names = [state.name_of(side) for side in sides]
    if names[2:]:
        return ", ".join(names)
    has_legs = sides[0].legs is not None
    return (f" {sides[0].legs}-{sides[1].legs} " if has_legs else " v ").join(names)


def _outcome(state: CompetitionState, match: ShownMatch) -> str:
    if match.dispute:
        return f"changed on {match.board}: check it"
    if match.status == "finished":
        won = "drawn" if match.winner is None else f"{state.entrants[match.winner].name} won"
        return f"{won} by walkover" if match.decided_by in ("walkover", "withdrawal") else won
    if match.board:
        return f"{'called to' if match.status == 'called' else 'on'} {match.board}"
    return "next" if match.number in state.next[:1] else match.status
