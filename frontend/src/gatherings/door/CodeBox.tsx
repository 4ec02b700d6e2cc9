import { useId } from "preact/hooks";
import { navigate } from "../../sdk/lib/navigation";
import "./door.css";

interface Props {
  code?: string;
  autofocus?: boolean;
  /** For when this very code is tried again. */
  onRetry?(): void;
}

export function CodeBox({ code = "", autofocus = false, onRetry }: Props) {
  const id = useId();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("code"));
    // A whole link may have been pasted. Letters and digits of every script are left for the server to read.
    const tidied = typed
      .replace(/^.*\/join\/([^?#]*).*/i, "$1")
      .normalize("NFKC")
      .replace(/[^\p{L}\p{N}]/gu, "")
      .toUpperCase();
    if (tidied === code) onRetry?.();
    else navigate(`/join/${tidied}`, { replace: location.pathname.startsWith("/join") });
  }

  return (
    <form class="ga-code-box" onSubmit={submit}>
      <label class="sr-only" for={id}>
        Gathering code
      </label>
      <input
        id={id}
        class="input"
        name="code"
        defaultValue={code}
        placeholder="Got a code?"
        required
        maxLength={200}
        ref={autofocus ? focus : undefined}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        enterKeyHint="go"
      />
      <button class="button moss">Join</button>
    </form>
  );
}

/** The `autofocus` attribute works only once in the life of a page. */
export const focus = (input: HTMLInputElement | null) => input?.focus();
