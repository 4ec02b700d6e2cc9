import { recall, remember } from "../../sdk/lib/preferences";
import { Store } from "../../sdk/lib/store";

export const muted = flag("muted");
export const notifying = flag("notifying");

/** Off at first, remembered, and the same in every tab. */
function flag(key: string): Store<boolean> {
  const read = () => recall(key) === "yes";
  const store = new Store(read());
  store.subscribe(() => remember(key, store.value ? "yes" : "no"));
  addEventListener("storage", () => read() !== store.value && store.set(read()));
  return store;
}
