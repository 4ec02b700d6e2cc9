// The places where food grows. All are drawn on one 120 by 140 canvas, standing on its bottom edge.
import type { ComponentChildren } from "preact";

function Plant({ children }: { children: ComponentChildren }) {
  return (
    <svg class="fest-plant" viewBox="0 0 120 140" aria-hidden="true">
      <ellipse cx="60" cy="133" rx="42" ry="6" fill="#16301230" />
      {children}
    </svg>
  );
}

export function Oak() {
  return (
    <Plant>
      <path d="M51 70h18c-1 30 0 52 11 64H40c11-12 12-34 11-64z" fill="#8a5a36" />
      <ellipse cx="60" cy="108" rx="4.5" ry="7" fill="#4d2f19" />
      <path
        d="M22 84C0 80-2 50 16 42 12 20 34 6 50 12c14-14 42-6 46 14 22 4 28 32 14 44 0 16-20 22-32 16-12 8-28 8-36 2-6 2-16 2-20-4z"
        fill="#3f7d3a"
      />
      <path
        d="M20 58C8 46 22 40 24 40c-4-16 14-28 28-21 12-12 34-6 37 11 16 6 10 26-4 24-6 12-24 12-30 6-10 10-30 8-35-2z"
        fill="#5ea04a"
      />
      <path d="M36 36q5-7 12-5M64 24q7-2 12 4M62 46q6 3 11-1" fill="none" stroke="#98cf6c" stroke-width="3" />
      <path d="M30 72v3M88 68v3M62 76v3" stroke="#d9a35a" stroke-width="6" />
    </Plant>
  );
}

export function Pine() {
  return (
    <Plant>
      <path d="M53 100h14l3 34H50z" fill="#75492b" />
      <path d="M60 44c14 28 32 48 50 60-24 14-76 14-100 0 18-12 36-32 50-60z" fill="#22604f" />
      <path d="M60 22c10 22 24 40 40 52-20 12-60 12-80 0 16-12 30-30 40-52z" fill="#2d7760" />
      <path d="M60 1c7 18 16 32 28 43-14 9-42 9-56 0C44 33 53 19 60 1z" fill="#3f9172" />
      <path d="M50 36l5-9M40 68l7-7M74 66l-4-6M34 99l7-6M80 98l-5-6" stroke="#7cc39b" stroke-width="3" />
    </Plant>
  );
}

export function Maple() {
  return (
    <Plant>
      <path d="M54 70h12c-2 28 0 52 8 64H46c8-12 10-36 8-64z" fill="#7d5038" />
      <path
        d="M60 4c16 0 24 10 26 20 16 4 22 18 17 30 12 16 0 38-22 37-10 8-32 8-42 0-22 1-34-21-22-37-5-12 1-26 17-30C36 14 44 4 60 4z"
        fill="#d4622b"
      />
      <path
        d="M58 10c12 0 19 8 20 19 16 4 18 24 4 30-2 14-22 18-30 10-16 6-32-8-26-20-2-10 4-17 13-19 1-12 8-20 19-20z"
        fill="#ee8f35"
      />
      <path d="M46 28q4-9 12-9M36 52q4 7 11 6M68 44q7 0 9-6" fill="none" stroke="#fbc75e" stroke-width="3" />
      <path d="M60 100V78M60 94l-11-12M60 90l10-10" stroke="#7d5038" stroke-width="5" />
      <path d="M28 132l5-2M88 131l5 2" stroke="#ee8f35" stroke-width="5" />
    </Plant>
  );
}

const BERRIES =
  "M30 104h.01M39 110h.01M52 82h.01M62 87h.01M86 98h.01M94 108h.01M64 116h.01M22 122h.01M82 122h.01";

function Shrub({ leaves, berries }: { leaves: [string, string]; berries: [string, string] }) {
  return (
    <Plant>
      <path
        d="M16 134C-2 128 0 102 16 98c-2-18 12-28 24-24 8-18 36-18 43 0 14-2 24 10 22 24 16 6 16 30 0 36z"
        fill={leaves[0]}
      />
      <path
        d="M22 108c-4-16 8-30 22-26 6-16 28-16 34-1 18-2 24 18 12 26-8 8-20 4-24 0-12 12-36 12-44 1z"
        fill={leaves[1]}
      />
      <path d={BERRIES} stroke={berries[0]} stroke-width="12" />
      <path d={BERRIES} stroke={berries[1]} stroke-width="9" />
      <path d={BERRIES} stroke="#dbe5ff" stroke-width="2.5" transform="translate(-1.5 -1.5)" />
    </Plant>
  );
}

export const Bush = () => <Shrub leaves={["#35703f", "#519350"]} berries={["#22336f", "#6b8df0"]} />;
export const Bramble = () => <Shrub leaves={["#2b5a45", "#4a8262"]} berries={["#1d1030", "#5d3a8c"]} />;
export const Raspberry = () => <Shrub leaves={["#4c8433", "#7db24e"]} berries={["#7d1637", "#ec5580"]} />;

export function Birch() {
  return (
    <Plant>
      <path d="M55 60h10c0 30 1 54 6 74H49c5-20 6-44 6-74z" fill="#f6f1e2" stroke="#8f8a78" />
      <path d="M55 100h5M61 110h5M53 121h7M63 128h5" stroke="#3d3a34" stroke-width="2.5" />
      <path
        d="M60 2c14 0 22 12 22 24 14 6 16 22 12 32 10 14 2 36-14 32-8 6-14 0-20-4-6 6-14 10-21 4-16 2-22-18-13-32-4-12 0-26 12-32C38 14 46 2 60 2z"
        fill="#86ad3c"
      />
      <path
        d="M58 8c11 0 17 9 17 20 14 6 14 24 2 30-2 14-18 16-24 8-14 6-26-6-20-18-2-8 3-15 10-18 0-12 6-22 15-22z"
        fill="#b4d157"
      />
      <path d="M49 28q2-9 9-11M41 50q3 7 9 6M66 42q6 1 8-5" fill="none" stroke="#e6f19b" stroke-width="3" />
    </Plant>
  );
}

/** A fallen log among ferns: where mushrooms grow when there are no trees to pick from. */
export function Thicket() {
  return (
    <Plant>
      <g fill="#3f8a44">
        <path d="M56 110C30 100 10 78 6 56c24 8 44 28 50 54zM64 110c26-10 46-32 50-54-24 8-44 28-50 54z" />
        <path
          d="M58 108C38 88 28 58 32 34c18 16 28 46 26 74zM62 108c20-20 30-50 26-74-18 16-28 46-26 74z"
          fill="#5ea04a"
        />
        <path d="M60 108c-12-28-12-60 0-86 12 26 12 58 0 86z" fill="#7dba58" />
      </g>
      <path d="M71 84h8l1 16H70z" fill="#fdf0d5" />
      <path d="M60 85c0-18 30-18 30 0 0 4-30 4-30 0z" fill="#dc4430" />
      <path d="M69 80h.01M80 78h.01" stroke="#fff6e3" stroke-width="5" />
      <path d="M20 98h80c16 0 16 35 0 35H20z" fill="#8a5a36" />
      <path d="M30 96h62c8 8-4 14-12 9-8 8-18 4-22 0-10 6-26 2-28-9z" fill="#7dba58" />
      <path d="M46 117h30M62 125h32" stroke="#6b4423" stroke-width="2.5" />
      <ellipse cx="20" cy="115.5" rx="12" ry="17.5" fill="#e0b57a" />
      <ellipse cx="20" cy="115.5" rx="6" ry="10" fill="#4d2f19" />
    </Plant>
  );
}

/** In the order of their numbers. */
export const TREE_ART = [Oak, Pine, Maple];
