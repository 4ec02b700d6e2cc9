import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Draft {
  text: string;
  typing: boolean;
}

const drafts = new Map<string, Draft>();

/** A half-typed message, which goes with the team to its next room. So does the focus, if it was in `field`. */
export function useDraft(team: string) {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(drafts.get(team)?.text ?? "");

  useLayoutEffect(() => {
    const input = field.current;
    if (drafts.get(team)?.typing) input?.focus({ preventScroll: true });
    return () => {
      const kept = drafts.get(team)?.text ?? "";
      drafts.set(team, { text: kept, typing: kept !== "" && document.activeElement === input });
    };
  }, [team]);

  // It is kept outside the component, as a message may finish sending after the room has gone.
  function edit(change: (typed: string) => string): void {
    const changed = change(drafts.get(team)?.text ?? "");
    drafts.set(team, { text: changed, typing: false });
    setText(changed);
  }

  return { text, edit, field };
}
