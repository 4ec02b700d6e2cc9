import { useState } from "preact/hooks";
import { Dialog } from "../../sdk/ui/Dialog";
import { BoardAside } from "../boards/BoardAside";
import type { RoomContext } from "./context";

/** A button that opens the game's rules, if its board has them. */
export function HowToPlay({ table }: { table: RoomContext }) {
  const [open, setOpen] = useState(false);
  if (!table.board.module.howToPlay) return null;
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        How to play
      </button>
      {open && (
        <Dialog title="How to play" onClose={() => setOpen(false)}>
          <BoardAside table={table} part="howToPlay" />
        </Dialog>
      )}
    </>
  );
}
