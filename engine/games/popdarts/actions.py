"""What is declared in Popdarts."""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import Field, StringConstraints

from boardd.engine.actions import AS_IDENTIFIER, Action, SideIndex, narrowed
from boardd.engine.games.popdarts.models import LONGEST_ROUND
from boardd.engine.games.popdarts.scoring import KEYS_OF, Format, Lie
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.models import AS_ONE_LINE, Name
from boardd.protocol.schemas import form_schema

if TYPE_CHECKING:
    from boardd.engine.games.popdarts.game import Popdarts


class ScoreRound(Action):
    """Say how each dart lies. The best side scores its lead over the next best.

    It is for entered input. Dead darts may be left out.
    """

    name = "score_round"
    darts: list[Lie] = Field(
        max_length=LONGEST_ROUND,
        description="In any order.",
        examples=[[{"side": 0, "closest": True}, {"side": 1}]],
    )

    @classmethod
    def why_not(cls, game: "Popdarts") -> str | None:
        return None if game.is_entered else "the board scores the rounds in this game"

    @classmethod
    def parameters(cls, game: "Popdarts") -> dict[str, Any]:
        return _round_schema(game.options.format)

    def apply(self, game: "Popdarts") -> None:
        game.enter_round(self.darts)


@cache
def _round_schema(game_format: Format) -> dict[str, Any]:
    """Return the schema of `score_round`, with only the lies that this format has."""
    schema = form_schema(ScoreRound)
    lie, legal = schema["$defs"]["Lie"], {"side", "dead", *KEYS_OF[game_format]}
    lie["properties"] = {key: each for key, each in lie["properties"].items() if key in legal}
    return schema


class Toss(Action):
    """Play rock paper scissors for the first throw."""

    name = "toss"
    side: SideIndex = Field(description="Who won it.")

    @classmethod
    def why_not(cls, game: "Popdarts") -> str | None:
        if game.options.first is not None:
            return "who throws first was chosen at the start"
        return None if game.toss == "open" else "there is one toss, before the game begins"

    @classmethod
    def parameters(cls, game: "Popdarts") -> dict[str, Any]:
        return narrowed(cls, required=("side",), side=game.sides_in)

    def apply(self, game: "Popdarts") -> None:
        game.check_side(self.side)
        has_choice = game.options.format == "apl"
        game.give_first_throw(self.side, "choice" if has_choice else None)
        if has_choice:
            prize = "has the choice of the order or of the box to throw from"
        elif game.is_entered:
            prize = "picks a colour of darts and throws first"
        else:
            prize = "throws first"
        game.recap = f"{game.turn.player} won the toss, and {prize}."


ORDERS = {
    "first": "Throw first in round one.",
    "second": "Throw second, and so have the round's last dart.",
}
BOX = {"box": "Pick the box to throw from. The other side then chooses the order."}


class TossChoice(Action):
    """Choose the order, or the box to throw from."""

    name = "toss_choice"
    choice: Annotated[Literal["first", "second", "box"], AS_IDENTIFIER] = Field(
        description="What the side that is up chooses."
    )

    @classmethod
    def why_not(cls, game: "Popdarts") -> str | None:
        is_due = game.toss in ("choice", "order")
        return None if is_due else "that is an APL rule, for straight after the toss"

    @classmethod
    def parameters(cls, game: "Popdarts") -> dict[str, Any]:
        choices = ORDERS | BOX if game.toss == "choice" else ORDERS
        return narrowed(cls, required=("choice",), choice=choices)

    def apply(self, game: "Popdarts") -> None:
        player, own, other = game.turn.player, game.turn.side, 1 - game.turn.side
        if self.choice != "box":
            rest = f", so {game.sides[other].name} picked the box" if game.toss == "choice" else ""
            game.give_first_throw(own if self.choice == "first" else other, None)
            game.recap = f"{player} chose to throw {self.choice}{rest}."
        elif game.toss == "choice":
            game.give_first_throw(other, "order")
            game.recap = f"{player} picked the box, so {game.turn.player} chooses the order."
        else:
            raise Refusal("the box has been picked; choose to throw first or second")


class ExtraRule(Action):
    """Whoever starts the round may add one rule for it."""

    name = "extra_rule"
    text: Annotated[str, StringConstraints(min_length=1, max_length=200), AS_ONE_LINE] = Field(
        description="Shown to all. The players see that it is kept."
    )

    @classmethod
    def why_not(cls, game: "Popdarts") -> str | None:
        if game.options.format != "classic":
            return "only in classic does a player place the Marker"
        if game.now.extra_rule or game.now.darts:
            return "there is one extra rule a round, set before its first dart"
        return None

    def apply(self, game: "Popdarts") -> None:
        game.now.extra_rule = self.text
        game.recap = f"{game.turn.player} set an extra rule for this round."


class InstantWin(Action):
    """Each player's one try to win outright: say so first, then land wholly in your circle.

    On a board it takes no parameters.
    """

    name = "instant_win"
    player: Name | None = Field(None, description="Who tried.")
    hit: bool | None = Field(None, description="The dart lies wholly in the circle.")

    @classmethod
    def why_not(cls, game: "Popdarts") -> str | None:
        if game.options.format != "board-play":
            return "only Board Play has an Instant Win"
        return (
            None
            if game.may_try_instant_win()
            else "each player has one try a game, with a dart of their own"
        )

    @classmethod
    def help_now(cls, game: "Popdarts") -> str:
        if game.is_entered:
            return super().help_now(game)
        return "Your one try: the next dart wins the game in the inner bull, or scores nothing."

    @classmethod
    def parameters(cls, game: "Popdarts") -> dict[str, Any]:
        if not game.is_entered:
            return narrowed(cls)
        players = list(game.may_try_instant_win())
        return narrowed(cls, required=("player", "hit"), player=players, hit=(False, True))

    def apply(self, game: "Popdarts") -> None:
        if not game.is_entered:
            if self.hit is not None or self.player not in (None, game.turn.player):
                raise Refusal("on a board, the thrower declares it and the next dart decides")
            game.declare_instant_win()
            return
        if self.player is None or self.hit is None:
            missing = "player" if self.player is None else "hit"
            raise Refusal("say who tried, and whether they hit it", field=missing)
        players = {name.casefold(): name for side in game.sides for name in side.players}
        if not (player := players.get(self.player.casefold())):
            raise Refusal(unknown("player", self.player, players.values()))
        if player not in game.may_try_instant_win():
            raise Refusal(f"{player} has had their try, or has no dart left")
        game.enter_instant_win(player, self.hit)


class AplAction(Action):
    @classmethod
    def why_not(cls, game: "Popdarts") -> str | None:
        return cls.why_not_now(game) if game.options.format == "apl" else "that is an APL rule"

    @classmethod
    def why_not_now(cls, game: "Popdarts") -> str | None:
        return None


class AplSideAction(AplAction):
    # In the recap, this follows the side's name.
    outcome: ClassVar[str]
    side: SideIndex | None = Field(
        None, description="Which side. On a board, the thrower's by default."
    )

    @classmethod
    def rule_for(cls, game: "Popdarts", side: int) -> str | None:
        """Return the rule that forbids this action for the side now, or None."""
        return None

    @classmethod
    def usual_side(cls, game: "Popdarts") -> int | None:
        return None if game.is_entered else game.turn.side

    def apply_to(self, game: "Popdarts", side: int) -> None:
        raise NotImplementedError

    @classmethod
    def why_not_now(cls, game: "Popdarts") -> str | None:
        return cls.rule_for(game, 1) and cls.rule_for(game, 0)

    @classmethod
    def parameters(cls, game: "Popdarts") -> dict[str, Any]:
        sides = [side for side in (0, 1) if not cls.rule_for(game, side)]
        has_default = cls.usual_side(game) in sides
        return narrowed(cls, required=() if has_default else ("side",), side=sides)

    def apply(self, game: "Popdarts") -> None:
        side = self.usual_side(game) if self.side is None else self.side
        if side not in (0, 1):
            raise Refusal(
                f"say which side: {game.sides[0].name} or {game.sides[1].name}", field="side"
            )
        if rule := self.rule_for(game, side):
            raise Refusal(rule)
        self.apply_to(game, side)
        game.recap = f"{game.sides[side].name} {self.outcome}."


class ShotClock(AplSideAction):
    """Over 10 seconds: the next dart scores nothing."""

    name = "shot_clock"
    outcome = "ran out of time, so the next dart of that side scores nothing"

    @classmethod
    def rule_for(cls, game: "Popdarts", side: int) -> str | None:
        return None if game.darts_left(side) else "the side has no dart left to lose"

    def apply_to(self, game: "Popdarts", side: int) -> None:
        game.now.forfeited[side] += 1


class Timeout(AplSideAction):
    """Resets the shot clock, once a side each round."""

    name = "timeout"
    outcome = "took a timeout, so the shot clock starts again"

    @classmethod
    def rule_for(cls, game: "Popdarts", side: int) -> str | None:
        return "each side has one timeout a round" if side in game.now.timeouts_taken else None

    def apply_to(self, game: "Popdarts", side: int) -> None:
        game.now.timeouts_taken.add(side)


class BoxFault(AplSideAction):
    """Left the throwing box early: 1 point off."""

    name = "box_fault"
    outcome = "left the box early, which costs a point in this round"

    def apply_to(self, game: "Popdarts", side: int) -> None:
        game.deduct_a_point(side)


class OutsideBox(AplSideAction):
    """Threw from outside the box: that dart is dead."""

    name = "outside_box"
    outcome = "threw from outside the box, so that dart scores nothing"

    @classmethod
    def rule_for(cls, game: "Popdarts", side: int) -> str | None:
        if game.is_entered:
            return ShotClock.rule_for(game, side)
        has_thrown = any(dart.side == side for dart in game.now.darts)
        return None if has_thrown else "the side has not thrown in this round"

    @classmethod
    def usual_side(cls, game: "Popdarts") -> None:
        """There is no default side, as the turn has passed on by the time the fault is called."""

    def apply_to(self, game: "Popdarts", side: int) -> None:
        game.void_last_dart(side)


class TiedClosest(AplAction):
    """The two closest darts are level: throw both again."""

    name = "tied_closest"

    @classmethod
    def why_not_now(cls, game: "Popdarts") -> str | None:
        return None if game.is_entered else "on a board, the next-closest darts break a tie"

    def apply(self, game: "Popdarts") -> None:
        game.now.rethrow = [game.first, 1 - game.first]
        game.recap = "The two closest darts were equally near, so both are thrown again."


class Nullify(AplAction):
    """The Marker came loose: nobody scores this round."""

    name = "nullify"

    def apply(self, game: "Popdarts") -> None:
        game.nullify()
