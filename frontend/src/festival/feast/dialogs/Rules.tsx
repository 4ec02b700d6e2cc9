import basket from "icon:basket";
import heart from "icon:red-heart";
import pin from "icon:pushpin";
import star from "icon:star";
import tree from "icon:deciduous-tree";
import plate from "icon:fork-and-knife-with-plate";
import shield from "icon:shield";
import { Dialog } from "../../../sdk";
import type { State } from "../types";

export function RulesDialog({ state, onClose }: { state: State; onClose(): void }) {
  return (
    <Dialog title="How to play" onClose={onClose}>
      <Rules state={state} />
    </Dialog>
  );
}

export function Rules({ state: { limits, stocks, places } }: { state: State }) {
  const { handful, basket: room, may_go_hungry } = limits;
  const team = places.length > 1;
  const share = team ? ` alone, ${handful - 1} each in a pair, 1 each in a crowd` : "";
  const rules = [
    [
      tree,
      "The wood.",
      `Of the trees, and of the bushes, one is rich (${stocks.rich}), one fair (${stocks.fair}) and one thin (${stocks.thin}). The signs show what your clues imply.`,
    ],
    [
      basket,
      "Forage.",
      `Take ${handful}${share}. Your basket holds ${room}, from one spot: a find elsewhere tips it out.`,
    ],
    [plate, "Serve.", "A guest takes what they still want, and you keep the rest."],
    [shield, "Poison.", "One tree is poisonous. It sends a guest home unfed, unless they have a shield."],
    [heart, "Pets.", "When a friend or their pet is content, the other waits a round longer."],
    team && [
      pin,
      "Pins.",
      "No chat. One of the team’s pins shows everybody a clue of yours, or your choice, which is then final.",
    ],
    [star, "Stars.", "Three if all are content, two if one left hungry, one if one was poisoned."],
  ].filter((rule) => rule !== false);
  return (
    <div class="feast-rules">
      <p>
        <b>Feed the guests before they leave: at most {may_go_hungry} may go unfed.</b> Each round,{" "}
        {team
          ? "all secretly choose to forage, serve or rest. Then it all happens at once."
          : "forage, serve or rest."}
      </p>
      <ul class="feast-lines">
        {rules.map(([picture, title, text]) => (
          <li key={title}>
            <img src={picture} alt="" />
            <span>
              <b>{title}</b> {text}
            </span>
          </li>
        ))}
      </ul>
      <p class="feast-keys muted">
        Keys, in the scene: 1 to 6 forage, R rests, Escape skips a round’s playback.
      </p>
    </div>
  );
}
