import bear from "icon:bear";
import fox from "icon:fox";
import frog from "icon:frog";
import hedgehog from "icon:hedgehog";
import owl from "icon:owl";
import rabbit from "icon:rabbit-face";
import type { ComponentChildren } from "preact";
import logo from "../../sdk/ui/logo.svg";
import { Piece, Poster } from "../../sdk/Poster";
import { Ridges } from "./Woods";

// The painter reads no stylesheet of the app's.
const DAYLIGHT = ".art-far{fill:#dfe0ae}.art-middle{fill:#bccb8e}.art-near{fill:#8fae72}";

const FRIENDS = [
  { of: hedgehog, x: 130, y: 455, size: 130 },
  { of: rabbit, x: 275, y: 450, size: 150, turn: -6 },
  { of: fox, x: 425, y: 455, size: 145, turn: 4 },
  { of: bear, x: 780, y: 455, size: 150, turn: -4 },
  { of: frog, x: 930, y: 455, size: 135, turn: 6 },
  { of: owl, x: 1070, y: 450, size: 140 },
];

function Meeting() {
  return (
    <>
      <style>{DAYLIGHT}</style>
      <rect width="1200" height="630" fill="#fbe7b8" />
      <circle cx="880" cy="96" r="76" fill="#f8c95e" opacity=".25" />
      <circle cx="880" cy="96" r="46" fill="#f8c95e" />
      <g transform="translate(-600 -20)">
        <Ridges />
      </g>
      {FRIENDS.map((friend) => (
        <Piece {...friend} />
      ))}
      <Piece of={logo} x={600} y={470} size={350} turn={-4} />
    </>
  );
}

function Square({ size, children }: { size: number; children: ComponentChildren }) {
  return (
    <svg xmlns="http://www.w3.org/2000/svg" width={size} height={size} viewBox="0 0 100 100">
      {children}
    </svg>
  );
}

/** A home screen may cut it to any shape that keeps the middle 80%. */
const icon = (size: number) => (
  <Square size={size}>
    <rect width="100" height="100" fill="#fbe7b8" />
    <path d="M0 72q50-14 100 0v28H0z" fill="#8fae72" />
    <Piece of={logo} x={53} y={81} size={64} turn={-6} />
  </Square>
);

export default {
  "icon-192": icon(192),
  "icon-512": icon(512),
  // A status bar shows only its outline.
  badge: (
    <Square size={96}>
      <Piece of={logo} x={50} y={100} size={100} />
    </Square>
  ),
  toadstool: (
    <Poster title="Toadstool" line="Come and play in the woods">
      <Meeting />
    </Poster>
  ),
  gathering: (
    <Poster title="Join the gathering" line="Everyone plays, each on their own phone">
      <Meeting />
    </Poster>
  ),
};
