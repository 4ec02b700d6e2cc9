import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { announce } from "../lib/announce";
import { copyText } from "../lib/clipboard";
import { Glyph } from "./Glyph";

interface Props {
  text: string;
  class?: string;
  children: ComponentChildren;
}

export function CopyButton({ text, class: className = "button", children }: Props) {
  const [result, setResult] = useState<"Copied" | "Could not copy" | null>(null);

  useEffect(() => {
    if (!result) return;
    announce(result);
    const timer = setTimeout(() => setResult(null), 2000);
    return () => clearTimeout(timer);
  }, [result]);

  const copy = async () => setResult((await copyText(text)) ? "Copied" : "Could not copy");
  return (
    <button type="button" class={className} onClick={copy}>
      <Glyph name={result === "Copied" ? "check" : "copy"} />
      {result ?? children}
    </button>
  );
}
