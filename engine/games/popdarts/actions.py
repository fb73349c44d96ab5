"""What is declared in Popdarts."""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, StringConstraints

from boardd.engine.actions import Action, SideIndex, narrowed
from boardd.engine.games.popdarts.models import LONGEST_ROUND
from boardd.engine.games.popdarts.scoring import KEYS_OF, Format, Lie
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.models import AS_ONE_LINE, Name

if TYPE_CHECKING:
    from boardd.engine.games.popdarts.game import Popdarts


class ScoreRound(Action):
    """With entered input: score the round as its darts lie. Dead darts may be left out."""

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
    schema = ScoreRound.model_json_schema()
    lie, legal = schema["$defs"]["Lie"], {"side", "dead", *KEYS_OF[game_format]}
    lie["properties"] = {key: each for key, each in lie["properties"].items() if key in legal}
    return schema


class ExtraRule(Action):
    """Classic: the player who placed the Marker sets one more rule for the round."""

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


class InstantWin(Action):
    """Board Play: each player's one try. On a board, declare it and then hit the inner bull."""

    name = "instant_win"
    player: Name | None = Field(None, description="With entered input: who tried.")
    hit: bool | None = Field(None, description="With entered input: it lies wholly in the circle.")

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
            raise Refusal("say which `player` tried, and whether it was a `hit`")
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
    side: SideIndex | None = Field(None, description="On a board, by default the thrower's.")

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
            raise Refusal("say which `side`: 0 or 1")
        if rule := self.rule_for(game, side):
            raise Refusal(rule)
        self.apply_to(game, side)


class ShotClock(AplSideAction):
    """APL: a side took over 10 seconds, so its next dart is dead."""

    name = "shot_clock"

    @classmethod
    def rule_for(cls, game: "Popdarts", side: int) -> str | None:
        return None if game.darts_left(side) else "the side has no dart left to lose"

    def apply_to(self, game: "Popdarts", side: int) -> None:
        game.now.forfeited[side] += 1


class Timeout(AplSideAction):
    """APL: a side's one timeout of the round, which resets the shot clock."""

    name = "timeout"

    @classmethod
    def rule_for(cls, game: "Popdarts", side: int) -> str | None:
        return "each side has one timeout a round" if side in game.now.timeouts_taken else None

    def apply_to(self, game: "Popdarts", side: int) -> None:
        game.now.timeouts_taken.add(side)


class BoxFault(AplSideAction):
    """APL: a player left the box before the last dart was released, which costs a point."""

    name = "box_fault"

    def apply_to(self, game: "Popdarts", side: int) -> None:
        game.deduct_a_point(side)


class OutsideBox(AplSideAction):
    """APL: the dart that a side has just thrown came from outside the box, so it is dead."""

    name = "outside_box"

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
    """APL, with entered input: the two closest darts are level, and are thrown again."""

    name = "tied_closest"

    @classmethod
    def why_not_now(cls, game: "Popdarts") -> str | None:
        return None if game.is_entered else "on a board, the next-closest darts break a tie"

    def apply(self, game: "Popdarts") -> None:
        game.now.rethrow = [game.first, 1 - game.first]


class Nullify(AplAction):
    """APL: the Marker came loose. The round is void, and the first throw changes sides."""

    name = "nullify"

    def apply(self, game: "Popdarts") -> None:
        game.nullify()
