import { useErrorBoundary } from "preact/hooks";
import type { BoardProps, GameBoard, TableState } from "../game";
import { useOncePerClick } from "../lib/presses";
import { Failure } from "../ui/states";

/** A game's board. If it fails, the page around it keeps working. */
export function Stage({ board: { Board }, ...props }: BoardProps<TableState> & { board: GameBoard }) {
  const [error, retry] = useErrorBoundary(reportError);
  const { act, onClickCapture } = useOncePerClick(props.act);
  return (
    <div class="stage" onClickCapture={onClickCapture}>
      {error ? <Failure error={error} retry={retry} /> : <Board {...props} act={act} />}
    </div>
  );
}
