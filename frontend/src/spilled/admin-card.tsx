// For the Django admin: draws every element whose `data-card` holds a critter's or an area's face as JSON.
import nunito from "@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2";
import youngSerif from "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2";
import { render } from "preact";
import "./admin-card.css";
import { AreaCard, CritterCard } from "./cards/Card";
import type { AreaFace, CritterFace } from "./types";

const drawn = new WeakMap<Element, string>();

function card(json: string) {
  if (!json) return null;
  const face: CritterFace | (AreaFace & { mushrooms?: number }) | null = JSON.parse(json);
  if (!face) return null;
  return "room" in face ? <AreaCard face={face} mushrooms={face.mushrooms} /> : <CritterCard face={face} />;
}

function drawAll(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-card]")) {
    const json = element.dataset.card ?? "";
    if (drawn.get(element) === json) continue;
    drawn.set(element, json);
    render(card(json), element);
  }
}

/** The Content-Security-Policy refuses a font at a data URL, but not one given as bytes. */
function addFont(family: string, dataUrl: string, weight: string): void {
  const bytes = Uint8Array.from(atob(dataUrl.split(",")[1] ?? ""), (byte) => byte.charCodeAt(0));
  document.fonts.add(new FontFace(family, bytes, { weight }));
}

addFont("Nunito", nunito, "200 1000");
addFont("Young Serif", youngSerif, "400");
new MutationObserver(drawAll).observe(document.documentElement, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-card"],
});
drawAll();
