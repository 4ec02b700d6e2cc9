import type { ComponentChildren } from "preact";
import { useTask } from "../../sdk/lib/async";
import { confirmed, type Player, switchTo, useOtherGuests, usePlayer } from "../../sdk/lib/session";
import { useStore } from "../../sdk/lib/store";
import { Refusal } from "../../sdk/ui/states";
import { KnownGuests } from "./KnownGuests";
import { SomeoneElse } from "./SomeoneElse";

/** True if there is no need to ask who is playing: the device remembers nobody, or they have answered. */
export function useKnownWho(): boolean {
  const [player, others, answered] = [usePlayer(), useOtherGuests(), useStore(confirmed)];
  return answered || (player === null && others.length === 0);
}

interface Props {
  /** What a returning player's one press goes on to do, such as joining. */
  carryOn?(player: Player): unknown;
  /** Puts the question in a dialog or a notice of its own. */
  frame?(question: ComponentChildren): ComponentChildren;
  /** Shown once the question is answered, or if there is nobody to ask about. */
  children: ComponentChildren;
}

/** Asks who is playing before they join others, as a shared device may have changed hands. */
export function WhoIsHere({ carryOn, frame = (question) => question, children }: Props) {
  const player = usePlayer();
  const known = useKnownWho();
  const task = useTask();
  if (player === undefined) return null;
  if (known && !task.busy && !task.error) return <>{children}</>;

  async function answer(who: Player | null) {
    if (who) await carryOn?.(who);
    confirmed.set(true);
  }
  const choose = (guest: number | null) =>
    task.run(async () => answer(player || guest !== null ? await switchTo(guest) : null));

  return (
    <>
      {frame(
        <div class="people" role="group" aria-label="Who is playing?">
          <p>
            <b>Who is playing?</b>
          </p>
          {player && (
            <button
              type="button"
              class="button primary large person"
              aria-disabled={task.busy}
              autofocus
              onClick={() => task.run(() => answer(player))}
            >
              <span>
                Carry on as <bdi>{player.name}</bdi>
              </span>
            </button>
          )}
          <Refusal>{task.error}</Refusal>
          <KnownGuests choose={choose} />
          <SomeoneElse onClick={() => choose(null)} />
        </div>,
      )}
    </>
  );
}
