import type { Message } from "../describe";

export interface Notice extends Message {
  /** Rises with each alert, so that the same words twice running are shown and spoken twice. */
  id: number;
  /** The game's status when it was given. What was said in play does not stay under the ending. */
  status: string;
}

/** The latest alert, or until there is one a line of guidance. Its height is reserved, so nothing jumps. */
export function Alert({ notice, guidance }: { notice: Notice | null; guidance: string }) {
  return (
    <div class="fest-message">
      <div role="alert">
        {notice && (
          <p key={notice.id} class={`alert ${notice.tone}`}>
            {notice.text}
          </p>
        )}
      </div>
      {!notice && <p class="fest-guidance">{guidance}</p>}
    </div>
  );
}
