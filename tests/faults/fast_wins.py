"""boardd on the fast clock, by which a competition's win stays on the screen too."""

from boardd.cli import main
from boardd.competition.board_runner import BoardRunner
from tests.faults import fast_clock

if __name__ == "__main__":
    fast_clock.speed_up()
    wake = BoardRunner.wake
    BoardRunner.wake = lambda runner, seconds=0: wake(runner, seconds / fast_clock.SPEED)
    main()
