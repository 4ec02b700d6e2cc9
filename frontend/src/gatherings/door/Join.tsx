import campfire from "icon:camping";
import { useKnownWho, WhoIsHere } from "../../shell/account/WhoIsHere";
import type { Wire } from "../../sdk/wire";
import { ApiError } from "../../sdk/lib/api";
import { useLoad, useTask } from "../../sdk/lib/async";
import { navigate, useTitle } from "../../sdk/lib/navigation";
import { gatheringPath } from "../../sdk/lib/rooms";
import { type Player, usePlayer } from "../../sdk/lib/session";
import { Loading, Notice, Refusal } from "../../sdk/ui/states";
import { join, knock } from "../lib/requests";
import { CodeBox, focus } from "./CodeBox";

/** Refusals that may be for the last person at this device, and not for the one who holds it now. */
const PERSONAL = ["removed", "locked", "gathering_full"];

const enter = (id: string) => navigate(gatheringPath(id), { replace: true });

/** Unlike decodeURIComponent, this does not throw at a link that was cut short. */
const unescaped = (text: string) => new URLSearchParams(`code=${text}`).get("code")!;

export default function Join({ code: inAddress }: { code: string }) {
  const code = unescaped(inAddress);
  useTitle("Join a gathering");
  const player = usePlayer();
  const known = useKnownWho() && player !== undefined;
  // The reply depends on who is asking, so ask again once they have said who they are.
  const {
    data: door,
    error,
    reload,
  } = useLoad(`${code} ${known} ${player?.id}`, async (signal) => {
    if (!code || player === undefined) return null;
    const found = await knock(code);
    if (known && found.joined && !signal.aborted) enter(found.id);
    return found;
  });

  // One press is enough, unless there is a name to ask for.
  const carryOn = (who: Player) => door && (who.named || door.class_mode) && join(code).then(enter);

  if (!known && (door || (error instanceof ApiError && PERSONAL.includes(error.code)))) {
    return (
      <div class="ga-door">
        <Notice icon={campfire} title={door?.title ?? "Join a gathering"} heading="h1">
          <WhoIsHere carryOn={carryOn}>{null}</WhoIsHere>
        </Notice>
      </div>
    );
  }
  if (door && !door.joined) return <Welcome code={code} door={door} />;
  if (code && !error) return <Loading>Knocking…</Loading>;
  return (
    <div class="ga-door">
      <Notice icon={campfire} title="Join a gathering" heading="h1">
        <p class="muted">Type the code on the host’s screen.</p>
        <CodeBox code={code} autofocus onRetry={reload} />
        <Refusal>{error && error.message}</Refusal>
        <a href="/gather">Or host one yourself</a>
      </Notice>
    </div>
  );
}

function Welcome({ code, door }: { code: string; door: Wire["GatheringDoor"] }) {
  const player = usePlayer();
  const task = useTask();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const name = new FormData(event.currentTarget as HTMLFormElement).get("name") as string | null;
    void task.run(() => join(code, name?.trim() || undefined).then(enter));
  }

  return (
    <div class="ga-door">
      <Notice icon={campfire} title={door.title} heading="h1">
        <form class="stack" onSubmit={submit}>
          {door.name !== null ? (
            <p class="muted">
              Welcome back, <bdi>{door.name}</bdi>. Your points are waiting.
            </p>
          ) : door.class_mode ? (
            <p class="muted">You will be given a woodland name.</p>
          ) : (
            <label class="field">
              Your name
              <input
                name="name"
                dir="auto"
                defaultValue={player?.named ? player.name : ""}
                autocomplete="nickname"
                enterKeyHint="go"
                ref={focus}
              />
              <small>
                It goes up on the big screen.{!player?.named && " Leave it blank for a woodland one."}
              </small>
            </label>
          )}
          <Refusal>{task.error}</Refusal>
          <button class="button primary large" aria-disabled={task.busy}>
            Join in
          </button>
        </form>
      </Notice>
    </div>
  );
}
