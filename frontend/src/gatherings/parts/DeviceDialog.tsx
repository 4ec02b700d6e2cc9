import type { Wire } from "../../shell/game";
import { useLoad } from "../../shell/lib/async";
import { CopyButton } from "../../shell/ui/CopyButton";
import { Dialog } from "../../shell/ui/Dialog";
import { Loading, Refusal } from "../../shell/ui/states";
import { ask } from "../lib/requests";
import type { Place } from "../types";

export function DeviceDialog({ place, onClose }: { place: Place; onClose(): void }) {
  const { data, error } = useLoad(place.id, () => ask<Wire["DeviceLink"]>(place, "device"));
  return (
    <Dialog title="Use another device" onClose={onClose}>
      <Refusal>{error && error.message}</Refusal>
      {!data && !error && <Loading />}
      {data && (
        <>
          <p>Scan this with the other device, or open the link there. It works once, within five minutes.</p>
          <p class="alert small">
            Keep it off the projector: whoever opens it first becomes you{place.you.hosts && ", the host"}.
          </p>
          <details class="ga-secret">
            <summary>Show the QR code</summary>
            <img class="ga-qr" src={data.qr} alt="QR code that signs another device in as you" />
          </details>
          <CopyButton text={data.link}>Copy the link</CopyButton>
        </>
      )}
    </Dialog>
  );
}
