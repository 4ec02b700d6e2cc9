import phone from "icon:mobile-phone";
import type { Wire } from "../../sdk/wire";
import { api, ApiError } from "../../sdk/lib/api";
import { useLoad, useTask } from "../../sdk/lib/async";
import { isolated } from "../../sdk/lib/names";
import { navigate, useAddress, useTitle } from "../../sdk/lib/navigation";
import { claimDeviceLink, usePlayer } from "../../sdk/lib/session";
import { Failure, Loading, Notice, Refusal } from "../../sdk/ui/states";
import { TaskButton } from "../../sdk/ui/TaskButton";

/** Where a device link leads. It waits for a press, so that a chat app's preview does not spend the link. */
export default function Device() {
  useTitle("Use this device");
  const { key, to } = partsOf(useAddress().hash);
  const player = usePlayer();
  const offer = useLoad(key, () => api.post<Wire["Me"]>("session/device/knock", { key }));
  const task = useTask();

  if (offer.error instanceof ApiError && offer.error.code === "bad_key") {
    return (
      <Notice icon={phone} title="This link no longer works" heading="h1">
        <p class="muted" role="alert">
          It works once, within five minutes. Choose <b>Use another device</b> on the first device to make a
          new one.
        </p>
        {player && (
          <a class="button" href={to}>
            Carry on as {isolated(player.name)}
          </a>
        )}
      </Notice>
    );
  }
  if (offer.error) return <Failure error={offer.error} retry={offer.reload} />;
  if (!offer.data) return <Loading />;

  const claim = () => claimDeviceLink(key).then(() => navigate(to, { replace: true }));
  return (
    <Notice icon={phone} title={`Carry on here as ${isolated(offer.data.name)}?`} heading="h1">
      <p class="muted">This device gets the same name, seats and games as the one that made the link.</p>
      {player && (
        <p class="muted">
          <bdi>{player.name}</bdi>, who is here now,{" "}
          {player.username ? "will be logged out." : "keeps their games, and can carry on from My games."}
        </p>
      )}
      <Refusal>{task.error}</Refusal>
      <TaskButton class="button primary large" task={task} work={claim}>
        Use this device
      </TaskButton>
    </Notice>
  );
}

/** Whatever punctuation has stuck to the link is left out, and `to` can only be a page of this site. */
function partsOf(fragment: string): { key: string; to: string } {
  const parts = new URLSearchParams(fragment.slice(1));
  return {
    key: /^\w+/.exec(parts.get("key") ?? "")?.[0] ?? "",
    to: /^(\/[\w-]+)+/.exec(parts.get("to") ?? "")?.[0] ?? "/me",
  };
}
