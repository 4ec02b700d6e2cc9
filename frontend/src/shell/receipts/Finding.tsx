import { useEffect } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { announce } from "../../sdk/lib/announce";
import { useApi } from "../../sdk/lib/async";
import { Glyph } from "../../sdk/ui/Glyph";
import "./receipts.css";

const HEADLINES: Record<Wire["Finding"]["outcome"], string> = {
  good: "The receipt is good.",
  bad_signature: "The receipt is not genuine.",
  other_room: "The receipt is for another game.",
  rewritten: "This log contradicts the receipt.",
  cut_short: "This log stops short of the receipt.",
  unreadable_log: "The receipt does not vouch for this log.",
};

/** What a receipt shows, and whose key signed it. */
export function Finding({ finding }: { finding: Wire["Finding"] }) {
  const { outcome, detail, receipt } = finding;
  const { data: keys } = useApi<Wire["PublicKeys"]>("keys");
  const ours = keys?.results.find(({ key }) => key === receipt.key);
  useEffect(() => announce(`${HEADLINES[outcome]} ${detail}`), [finding]);
  // Anyone can make a key, so a signature by an unknown one is not shown in green.
  const tone = outcome !== "good" ? "bad" : ours ? "good" : "info";
  return (
    <div class={`alert ${tone} verdict finding`}>
      {tone !== "info" && (
        <span class="verdict-seal">
          <Glyph name={tone === "good" ? "check" : "close"} />
        </span>
      )}
      <div class="stack">
        <p>
          <b>{HEADLINES[outcome]}</b> {detail}
        </p>
        {outcome !== "bad_signature" && (
          <p>
            {keys ? whose(ours) : "Signed by the key"} <code>{receipt.key}</code>
          </p>
        )}
      </div>
    </div>
  );
}

function whose(ours: Wire["PublicKey"] | undefined): string {
  if (ours) return ours.current ? "Signed by this server's key:" : "Signed by a former key of this server:";
  return "Its key is not this server's, and anyone can make one. Compare it with that of the game's server:";
}
