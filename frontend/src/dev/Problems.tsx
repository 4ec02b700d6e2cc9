import { client } from "./client";
import { Json } from "./Json";
import type { Difference, Shown } from "./types";

/** What a save has changed or broken. */
export function Problems({ shown: { crash, picture } }: { shown: Shown }) {
  const { changed, failure } = picture?.table ?? {};
  const goTo = (step: number) => (
    <button type="button" class="dev-button" onClick={() => client.run({ do: "go", step })}>
      Go to step {step}
    </button>
  );

  if (crash) {
    return (
      <div class="dev-problem bad" role="alert">
        <h2>The game's code failed</h2>
        <span class="muted">Your steps are kept, and are replayed when you save.</span>
        <pre class="dev-traceback">{crash}</pre>
      </div>
    );
  }
  return (
    <>
      {changed && (
        <div class="dev-problem" role="alert">
          <h2>Step {changed.step} is the first that differs</h2>
          <Changed {...changed.difference} />
          {goTo(changed.step)}
          <button type="button" class="dev-button" onClick={() => client.run({ do: "accept" })}>
            Accept the changes
          </button>
        </div>
      )}
      {failure && (
        <div class="dev-problem bad" role="alert">
          <h2>
            Step {failure.step} {failure.code ? "is refused" : "crashes"}
          </h2>
          <span>
            {failure.code ? `${failure.detail} (${failure.code})` : "It is tried again when you save."}
          </span>
          {goTo(failure.step)}
          {!failure.code && <pre class="dev-traceback">{failure.detail}</pre>}
        </div>
      )}
    </>
  );
}

export function Changed({ where, before, now }: Difference) {
  return (
    <div class="dev-changed">
      <code>{where}</code> was
      <del>
        <Json value={before} />
      </del>
      and is now
      <ins>
        <Json value={now} />
      </ins>
    </div>
  );
}
