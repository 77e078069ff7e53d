"""Checks a round's stored lines against its deal, and solves again where one does not win."""

from games.attempts import logs
from games.jobs import runner, searches
from games.models import Round
from games.rounds.par import search_for_par
from games.rules.errors import RulesError
from games.rules.play import Play


def rebuild_round(pk: int) -> None:
    """Searches again for a winning line or a par that its replay does not bear out.

    One that holds is kept, because a search takes seconds and players have seen the par.
    """
    for round_ in Round.objects.filter(pk=pk):
        if not _won_by(round_, round_.winning_line):
            line = runner.run(runner.DEALING, searches.winning_line, round_.begin_play())
            round_.winning_line = logs.pack_moves(line)
            round_.save(update_fields=["winning_line"])
        won = _won_by(round_, round_.par_line)
        reached = won and won.par_value
        if round_.par != reached or (round_.par_line and not won):
            Round.objects.filter(pk=pk).update(**search_for_par(round_))


def _won_by(round_: Round, line: bytes | memoryview) -> Play | None:
    """The play at the end of the line, if the line can be read and wins."""
    play = round_.begin_play()
    try:
        for move in logs.unpack_moves(line):
            play.make(move)
    except (RulesError, IndexError, ValueError):
        return None
    return play if play.won else None
