import { useState } from "preact/hooks";
import {
  api,
  CopyButton,
  Dialog,
  Failure,
  Glyph,
  Loading,
  shareUrl,
  useApi,
  useLoad,
  type Wire,
} from "../../sdk";
import "./friends.css";
import { dealPath, useFresh, type Challenge } from "./links";
import { Rivals } from "./Rivals";

/** Under a finished game: how friends did with its deal, and a link for more of them. */
export function Friends({ room }: { room: string }) {
  const { data, reload } = useApi<Wire["SpilledChallenges"]>(`spilled/rooms/${room}/challenges`);
  const [sending, setSending] = useState(false);
  useFresh(reload, Boolean(data?.results.length));
  if (!data || (!data.may_send && data.results.length === 0)) return null;

  const answered = data.results.filter(({ rivals }) => rivals.length > 1);
  const close = () => {
    setSending(false);
    reload();
  };
  return (
    <section class="sp-friends panel stack" aria-labelledby="sp-friends">
      <div class="row">
        <div>
          <h2 id="sp-friends">Same deal, side by side</h2>
          {answered.length === 0 && (
            <p class="muted">
              {data.results.length > 0
                ? "Nobody has taken up your link yet. Their result will appear here."
                : "Send a friend this very deal, and see who does better."}
            </p>
          )}
        </div>
        {data.may_send && (
          <button type="button" class="button" onClick={() => setSending(true)}>
            <Glyph name="link" /> Send this deal
          </button>
        )}
      </div>
      {answered.map(({ code, rivals }) => (
        <Rivals key={code} rivals={rivals} />
      ))}
      {sending && <SendDialog room={room} onClose={close} />}
    </section>
  );
}

function SendDialog({ room, onClose }: { room: string; onClose(): void }) {
  const { data, error, reload } = useLoad(room, () =>
    api.post<Challenge>(`spilled/rooms/${room}/challenges`),
  );
  const link = data && shareUrl(dealPath(data.code));
  return (
    <Dialog title="Send this deal" onClose={onClose}>
      <p>
        Your friend plays it in a room of their own. The link shows your name, but none of your moves, and
        your result only once they finish.
      </p>
      {link ? (
        <>
          <label class="field">
            Link to this deal
            <input readOnly value={link} onFocus={(focus) => focus.currentTarget.select()} />
          </label>
          <CopyButton class="button primary" text={link}>
            Copy link
          </CopyButton>
        </>
      ) : error ? (
        <Failure error={error} retry={reload} />
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
