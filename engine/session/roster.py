"""Everybody who has a part in a match, in a form that needs no rules to read."""

from collections.abc import Iterator
from typing import NamedTuple

from boardd.engine.match.sides import Side, form_sides, with_joiner, with_substitute
from boardd.engine.session.set_up import Games, for_other_sides
from boardd.protocol.commands import Player, Start
from boardd.protocol.models import LONGEST_NAME


class Attendance(NamedTuple):
    """Who has come and gone. Each number is an index into a roster's `everybody`."""

    # A substitute is among these each time that they come in.
    joined: tuple[int, ...] = ()
    # These have left, or have been replaced.
    left: tuple[int, ...] = ()
    # These have joined, but no leg has had them in it yet.
    waiting: tuple[int, ...] = ()
    # Each pair has a substitute's index in `joined`, and the number of the player replaced.
    replaced: tuple[tuple[int, int], ...] = ()
    # This has the index of the side, if any, that ended the match by giving up.
    conceded: tuple[int, ...] = ()


class Roster(NamedTuple):
    start: Start
    # This only grows, even when a join is undone, so that a number always means the same person.
    newcomers: tuple[Player, ...] = ()
    attendance: Attendance = Attendance()

    @property
    def everybody(self) -> list[Player]:
        return [*self.start.players, *self.newcomers]

    @property
    def players(self) -> dict[int, Player]:
        """These started the match or joined it, whether or not they have left since."""
        everybody = self.everybody
        numbers = *range(len(self.start.players)), *self.attendance.joined
        return {number: everybody[number] for number in numbers}

    @property
    def sides(self) -> tuple[Side, ...]:
        """These are the sides as they stand, with each substitute in the place that they took."""
        *_, sides = self._line_ups()
        return sides

    @property
    def side_of(self) -> dict[str, int]:
        """This gives the side of each of `players` by name, even of one who was replaced."""
        return {
            name: index
            for sides in self._line_ups()
            for index, side in enumerate(sides)
            for name in side.players
        }

    def _line_ups(self) -> Iterator[tuple[Side, ...]]:
        """Yield the sides as they began, and then after each arrival."""
        everybody, replaced = self.everybody, dict(self.attendance.replaced)
        yield (sides := form_sides(self.start.players))
        for index, number in enumerate(self.attendance.joined):
            player = everybody[number]
            if index in replaced:
                sides = with_substitute(sides, everybody[replaced[index]].name, player.name)
            else:
                sides = with_joiner(sides, player)
            yield sides

    def start_again(self, games: Games) -> Start:
        """Return the match's start as it would be with those who are here now."""
        start, left = self.start, self.attendance.left
        if not (self.attendance.joined or left):
            return start
        here = {each.name: each for number, each in self.players.items() if number not in left}
        first_sides, players, kept = form_sides(start.players), [], []
        for index, side in enumerate(self.sides):
            if names := [name for name in side.players if name in here]:
                is_as_it_began = side in first_sides and len(names) == len(side.players)
                team = here[names[0]].team if is_as_it_began else _team_name(side, names)
                players += [here[name].model_copy(update={"team": team}) for name in names]
                kept.append(index)
        options = dict(start.options)
        if isinstance(first := options.get("first"), int):
            # If that side has gone, the one before it stands in, so a rematch moves on rightly.
            options["first"] = (sum(index <= first for index in kept) - 1) % len(kept)
        if kept != list(range(len(first_sides))):
            options = for_other_sides(games, start.game, options)
        return start.model_copy(update={"players": players, "options": options})


def _team_name(side: Side, names: list[str]) -> str | None:
    """A team that was called after its players is called after those whom it has now."""
    if not any(player in side.name for player in side.players):
        return side.name
    return " & ".join(names)[:LONGEST_NAME].strip() if len(names) > 1 else None
