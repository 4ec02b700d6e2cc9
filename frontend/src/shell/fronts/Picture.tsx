import logo from "../../sdk/ui/logo.svg";
import type { Variant } from "../lib/catalogue";
import "./generated.css";

/** A variant's picture, or the logo if it has none. */
export function Picture({ variant }: { variant: Variant | undefined }) {
  const picture = variant?.picture;
  return <img class={picture ? "variant-picture" : "variant-picture logo"} src={picture ?? logo} alt="" />;
}
