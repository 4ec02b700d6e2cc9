import wow from "icon:face-with-open-mouth";
import cheer from "icon:party-popper";
import love from "icon:red-heart";
import think from "icon:thinking-face";
import no from "icon:thumbs-down";
import yes from "icon:thumbs-up";
import type { Wire } from "../../sdk/wire";
import "./reactions.css";

export type Reaction = Wire["NewReaction"]["reaction"];

export const REACTIONS: Record<Reaction, { icon: string; label: string }> = {
  yes: { icon: yes, label: "Yes" },
  no: { icon: no, label: "No" },
  think: { icon: think, label: "Thinking" },
  wow: { icon: wow, label: "Wow" },
  cheer: { icon: cheer, label: "Hooray" },
  love: { icon: love, label: "Love it" },
};

export function ReactionButtons({ label, onPress }: { label: string; onPress(reaction: Reaction): void }) {
  return (
    <div class="reactions" role="group" aria-label={label}>
      {Object.entries(REACTIONS).map(([reaction, { icon, label }]) => (
        <button type="button" title={label} onClick={() => onPress(reaction as Reaction)}>
          <img src={icon} alt={label} />
        </button>
      ))}
    </div>
  );
}
