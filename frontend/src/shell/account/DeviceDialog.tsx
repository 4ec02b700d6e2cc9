import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { useLoad } from "../../sdk/lib/async";
import { usePlayer } from "../../sdk/lib/session";
import { CopyButton } from "../../sdk/ui/CopyButton";
import { Dialog } from "../../sdk/ui/Dialog";
import { Failure, Loading } from "../../sdk/ui/states";
import { shareUrl } from "../../sdk/lib/sharing";
import { LocalLinks } from "../room/LocalLinks";
import "./account.css";

/** Takes the player to another device or browser, which goes on to the page that this one shows. */
export function DeviceDialog({ onClose }: { onClose(): void }) {
  const username = usePlayer()?.username;
  return (
    <Dialog title="Use another device" onClose={onClose}>
      {username ? (
        <p>
          On the other device, open <b>{new URL(shareUrl("/")).host}/me</b> and log in as <b>{username}</b>.
          Your seats and games will be there.
        </p>
      ) : (
        <GuestLink />
      )}
      <LocalLinks />
    </Dialog>
  );
}

function GuestLink() {
  const to = location.pathname.replace(/\/$/, "") || undefined;
  const { data, error, reload } = useLoad("link", () =>
    api.post<Wire["DeviceOffer"]>("session/device", { to }),
  );
  if (error) return <Failure error={error} retry={reload} />;
  if (!data) return <Loading />;
  return (
    <>
      <p>
        Open this link on your other device, or in your usual browser, to carry on there with the same name
        and seats. It works once, within five minutes.
      </p>
      <p class="alert small">
        This is not an invite. Whoever opens it first becomes you, so keep it out of chats and off the
        projector.
      </p>
      <details class="device-code">
        <summary>Show the QR code</summary>
        <img src={data.qr} alt="QR code that signs another device in as you" />
      </details>
      <CopyButton text={data.link}>Copy the link</CopyButton>
    </>
  );
}
