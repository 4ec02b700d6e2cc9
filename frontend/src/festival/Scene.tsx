import { useRef, useState } from "preact/hooks";
import { announce, tamed, useReducedMotion } from "../sdk";
import { alertFor, describe, isReveal, type Message } from "./describe";
import { CloseDialog } from "./dialogs/CloseDialog";
import { InviteDialog } from "./dialogs/InviteDialog";
import { PetDialog } from "./dialogs/PetDialog";
import { Alert, type Notice } from "./scene/Alert";
import { Banner } from "./scene/Banner";
import { FLIGHT_MS } from "./scene/cues";
import { Effects } from "./scene/Effects";
import { Ending } from "./scene/Ending";
import { Footer } from "./scene/Footer";
import { Guests } from "./scene/Guests";
import { foodsOf, Buffet } from "./scene/Buffet";
import { useNarrowerThan } from "./scene/useNarrowerThan";
import { useNewSteps } from "./scene/useNewSteps";
import { Wood } from "./scene/Wood";
import "./styles/art.css";
import "./styles/scene.css";
import "./styles/table.css";
import "./styles/guests.css";
import "./styles/effects.css";
import "./styles/compact.css";
import type { Action, Food, Guest, Props } from "./types";
import { FOODS } from "./words";

// Past either limit the guests no longer fit around the table, so it is pinned above them instead.
const ROOMY_GUESTS = 10;
const ROOMY_PIXELS = 760;

type Asking = "invite" | "close" | { petFor: Guest } | null;

export function Scene(props: Props) {
  const { seq, state, steps, seat, gathered } = props;
  const [offered, setOffered] = useState<Food>("mushroom");
  const [notice, setNotice] = useState<Notice | null>(null);
  const [asking, setAsking] = useState<Asking>(null);
  const hasPlayed = useRef(false);
  const still = useReducedMotion();
  const frame = useRef<HTMLElement>(null);
  const narrow = useNarrowerThan(frame, ROOMY_PIXELS);

  const playing = state.status === "playing";
  const crowded = state.guests.length > ROOMY_GUESTS;
  const canAct = playing && seat !== null;
  const canClose = seat !== null && seat === state.host && !state.revealed && !gathered;

  const tell = (message: Message) =>
    setNotice((old) => ({ ...message, status: state.status, id: (old?.id ?? 0) + 1 }));

  const act: Props["act"] = (action) => {
    hasPlayed.current = true;
    return props.act(action);
  };

  async function send(action: Action) {
    const outcome = await act(action);
    if (!outcome.ok) tell({ text: tamed(outcome.detail), tone: "bad" });
  }

  useNewSteps(seq, steps, (fresh) => {
    const message = fresh.map((step) => step.event.seat === seat && alertFor(step)).findLast(Boolean);
    if (message) tell(message);
  });

  function onKeyDown(event: KeyboardEvent) {
    if (!canAct || asking || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const control = frame.current!.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (control) {
      event.preventDefault();
      control.click();
    } else if (key === "n") {
      const foods = foodsOf(state);
      const next = foods[(foods.indexOf(offered) + 1) % foods.length]!;
      setOffered(next);
      announce(`Offering ${FOODS[next].many}.`);
    }
  }

  const dialog = { state, act, onDone: () => setAsking(null) };

  return (
    <section
      ref={frame}
      class="fest"
      aria-label="The festival"
      data-status={state.status}
      data-compact={narrow || crowded}
      onKeyDown={onKeyDown}
    >
      <div class="fest-stage">
        <Banner state={state} />
        {playing ? (
          <Wood state={state} send={canAct ? send : null} />
        ) : (
          <Ending
            state={state}
            room={props.live ? props.room : null}
            takeFocus={hasPlayed.current && !asking}
            playAgain={props.playAgain}
          />
        )}
        <Alert
          notice={seat !== null && notice?.status === state.status ? notice : null}
          guidance={guidance(props)}
        />
        <Buffet state={state} offered={offered} onOffer={canAct ? setOffered : null} />
      </div>
      <Guests
        state={state}
        offered={offered}
        crowded={crowded}
        lag={still || steps.length === 0 ? 0 : FLIGHT_MS}
        send={canAct ? send : null}
        onInvite={() => setAsking("invite")}
        onPickPet={(petFor) => setAsking({ petFor })}
      />
      <Footer state={state} onClose={canClose ? () => setAsking("close") : null} />
      <Effects {...props} />
      {asking === "invite" && <InviteDialog {...dialog} nameless={props.quiet} />}
      {asking === "close" && <CloseDialog {...dialog} />}
      {asking && typeof asking === "object" && <PetDialog {...dialog} friend={asking.petFor} />}
    </section>
  );
}

/** What to do first, or for someone who only watches, what just happened. */
function guidance({ state, steps, seat, live, nameOf }: Props): string {
  const latest = steps.findLast((step) => !isReveal(step));
  const entry = seat === null && latest && describe(latest, nameOf);
  if (entry) return [entry.title, ...(entry.lines ?? [])].join(" ");
  if (state.status !== "playing") return "The table is as the players left it.";
  if (seat === null) return live ? "You are watching." : "Step through the replay to see what happened.";
  if (state.forages?.left === 0) return "The forages are used up. Serve what is left on the table.";
  if (state.forages)
    return "Forage at a tree or the bush. Pick a plate, then a guest, until all are content.";
  return foodsOf(state).length > 1
    ? "Pick a plate, then a guest who likes that food. Search the wood for more."
    : "Choose a guest to feed them a mushroom. Forage for more.";
}
