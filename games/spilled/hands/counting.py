"""Exact counts of winning lines for a team that sees every card, by the same solver as any puzzle's."""

from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.hands.position import Position, without
from toadstool_games.spilled.puzzles import losses
from toadstool_games.spilled.puzzles.reports import Loss
from toadstool_games.spilled.puzzles.sites import Atlas, Piece, once
from toadstool_games.spilled.puzzles.solver import Solver

Hands = tuple[tuple[Piece, ...], ...]


class HandsSolver:
    def __init__(self, atlas: Atlas | None = None) -> None:
        self._atlas = Atlas() if atlas is None else atlas
        self._solver = Solver(self._atlas)
        self._rotas: dict[Hands, Rota] = {}

    def count(self, position: Position) -> int:
        return self._solver.count(position.board, self._supply(position))

    def why_lost(self, position: Position, move: Move) -> Loss | None:
        after, _ = position.after(move)
        return losses.explain(position.morning, move, after.board, self._atlas, self._supply(after))

    def count_moves(self, position: Position) -> dict[Move, int]:
        return {move: self.count(position.after(move)[0]) for move in position.morning.legal_moves()}

    def best_line(self, position: Position) -> tuple[Move, ...]:
        """The rest of the game, keeping the most winning lines open each day."""
        counts = self.count_moves(position)
        if not counts:
            return ()
        best = max(counts, key=counts.__getitem__)
        return (best, *self.best_line(position.after(best)[0]))

    def rota(self, hands: Hands) -> "Rota":
        return self._rotas.setdefault(hands, Rota(self, hands))

    def _supply(self, position: Position) -> "Rota":
        hands = tuple(tuple(map(self._atlas.piece, hand)) for hand in position.hands)
        return self.rota(hands[position.place :] + hands[: position.place])


class Rota:
    """The hands in the order in which they will play. It stands where the solver has a puzzle's queue."""

    def __init__(self, solver: HandsSolver, hands: Hands) -> None:
        self._solver = solver
        self.hand, self._others = hands[0], hands[1:]

    @once
    def plays(self) -> list[tuple[Piece, "Rota"]]:
        return [
            (piece, self._solver.rota((*self._others, without(self.hand, slot))))
            for slot, piece in enumerate(self.hand)
        ]

    @once
    def after_wait(self) -> "Rota":
        return self._solver.rota((*self._others, self.hand))
