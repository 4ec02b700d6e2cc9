import campfire from "icon:camping";
import type { Wire } from "../../shell/game";
import { useLoad, useTask } from "../../shell/lib/async";
import { navigate, useTitle } from "../../shell/lib/navigation";
import { gatheringPath } from "../../shell/lib/rooms";
import { usePlayer } from "../../shell/lib/session";
import { Loading, Notice, Refusal } from "../../shell/ui/states";
import { join, knock } from "../lib/requests";
import { CodeBox, focus } from "./CodeBox";

const enter = (id: string) => navigate(gatheringPath(id), { replace: true });

export default function Join({ code }: { code: string }) {
  useTitle("Join a gathering");
  const {
    data: door,
    error,
    reload,
  } = useLoad(code, async (signal) => {
    if (!code) return null;
    const found = await knock(code);
    if (found.joined && !signal.aborted) enter(found.id);
    return found;
  });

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
          {door.class_mode ? (
            <p class="muted">You will be given a woodland name.</p>
          ) : (
            <label class="field">
              Your name
              <input
                name="name"
                dir="auto"
                defaultValue={player?.name}
                autocomplete="nickname"
                enterKeyHint="go"
                ref={focus}
              />
              <small>It goes up on the big screen.{!player && " Leave it blank for a woodland one."}</small>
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
