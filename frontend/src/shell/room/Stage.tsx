import { useErrorBoundary } from "preact/hooks";
import type { BoardProps, GameBoard, TableState } from "../game";
import { Failure } from "../ui/states";

/** A game's board. If it fails, the page around it keeps working. */
export function Stage({ board: { Board }, ...props }: BoardProps<TableState> & { board: GameBoard }) {
  const [error, retry] = useErrorBoundary(reportError);
  return <div class="stage">{error ? <Failure error={error} retry={retry} /> : <Board {...props} />}</div>;
}
