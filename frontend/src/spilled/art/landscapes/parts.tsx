// Pieces that the landscapes share. A landscape is drawn on a 300 by 400 canvas with its horizon near y = 110.
// Phones show only the middle 200 units, and wide screens only the top 280.
import type { ComponentChildren } from "preact";

export interface Spot {
  x: number;
  y: number;
  size?: number;
  flip?: boolean;
}

interface Painted extends Spot {
  fill: string;
}

export function At({ x, y, size = 1, flip, children }: Spot & { children: ComponentChildren }) {
  return <g transform={`translate(${x} ${y}) scale(${flip ? -size : size} ${size})`}>{children}</g>;
}

export function Sky({ high, low }: { high: string; low: string }) {
  return (
    <>
      <rect width="300" height="400" fill={high} />
      <path d="M0 44Q150 20 300 44V400H0z" fill={low} opacity=".45" />
      <path d="M0 70Q150 48 300 70V400H0z" fill={low} />
    </>
  );
}

export function Sun({ fill, ...spot }: Painted) {
  return (
    <At {...spot}>
      <g class="sp-sun">
        <circle r="25" fill={fill} opacity=".35" />
        <circle r="16" fill={fill} />
      </g>
    </At>
  );
}

export function Cloud(spot: Spot) {
  return (
    <At {...spot}>
      <path
        d="M-20 8a8 8 0 0 1 0-16 13 13 0 0 1 24-4 10 10 0 0 1 15 6 7 7 0 0 1 1 14z"
        fill="#fff"
        opacity=".9"
      />
    </At>
  );
}

export function Tuft({ fill, ...spot }: Painted) {
  return (
    <At {...spot}>
      <path d="M-6 0-9-9-3-4 0-13 3-4 9-10 6 0z" fill={fill} stroke={fill} stroke-linejoin="round" />
    </At>
  );
}

export function Rock({ fill, ...spot }: Painted) {
  return (
    <At {...spot}>
      <path
        d="M-13 0-10-9-1-13 9-9 13 0z"
        fill={fill}
        stroke={fill}
        stroke-width="3"
        stroke-linejoin="round"
      />
      <path d="M-10-9-1-13 2-6-6-3z" fill="#fff" opacity=".22" />
    </At>
  );
}

export function Flower({ fill, ...spot }: Painted) {
  return (
    <At {...spot}>
      <path
        d="M0-3.5h0M3.4-1h0M2 3h0M-2 3h0M-3.4-1h0"
        stroke={fill}
        stroke-width="4.5"
        stroke-linecap="round"
      />
      <circle r="1.9" fill="#ffd84d" />
    </At>
  );
}

export function Pine({ fill, ...spot }: Painted) {
  return (
    <At {...spot}>
      <path d="M-2-8h4V0h-4z" fill="#6b4630" />
      <path d="M0-52 11-34H6l10 14H9l11 14h-40l11-14h-7l10-14h-5z" fill={fill} />
    </At>
  );
}

export function Tree({ fill, fruit, ...spot }: Painted & { fruit?: string }) {
  return (
    <At {...spot}>
      <path d="M-3-26h6L5 0H-5z" fill="#7b5236" />
      <path d="M-14-20a13 13 0 0 1-5-24 19 19 0 0 1 38 0 13 13 0 0 1-5 24z" fill={fill} />
      {fruit && (
        <path
          d="M-15-31h0M-6-49h0M1-34h0M10-47h0M16-29h0"
          stroke={fruit}
          stroke-width="6"
          stroke-linecap="round"
        />
      )}
    </At>
  );
}

export function Leaf({ fill, turn, ...spot }: Painted & { turn: number }) {
  return (
    <At {...spot}>
      <g transform={`rotate(${turn})`}>
        <path d="M0 0C10-18 40-18 60 0 40 14 12 16 0 0z" fill={fill} />
        <path d="M2 0h50M16 0l9-9M28 0l8-8M20 0l8 7M33 0l6 5" stroke="#fff" opacity=".2" stroke-width="1.5" />
      </g>
    </At>
  );
}

export function Palm(spot: Spot) {
  return (
    <At {...spot}>
      <path d="M-5 0Q-6-44 10-76l5 2Q3-42 6 0z" fill="#a9744a" />
      <path d="M-4-14h9M-3-28h8M0-42h7M3-56h6" stroke="#875833" stroke-width="2" />
      <path d="M12-76q-26-14-44 10 22-10 44-10 30-16 46 10-24-10-46-10z" fill="#2f9e5f" />
      <path
        d="M12-76q-12-24-36-17 22 4 36 17 10-26 36-19-22 5-36 19-26 2-28 28 10-18 28-28 26 4 26 28-8-18-26-28z"
        fill="#46b86f"
      />
      <path d="M8-72h0M16-71h0" stroke="#6d4326" stroke-width="8" stroke-linecap="round" />
    </At>
  );
}

export function Cactus(spot: Spot) {
  return (
    <At {...spot}>
      <path
        d="M0 0v-38M0-14h-7q-5 0-5-5v-9M0-20h7q5 0 5-5v-8"
        fill="none"
        stroke="#4f9a5c"
        stroke-width="8"
        stroke-linecap="round"
      />
      <path d="M-1-4v-33" stroke="#7fc182" stroke-width="1.5" stroke-linecap="round" />
    </At>
  );
}

export function Reeds(spot: Spot) {
  return (
    <At {...spot}>
      <path d="M0 0v-40M-4 0q0-18-6-32M4 0q1-14 9-24" fill="none" stroke="#4d7f3a" stroke-width="2" />
      <path d="M0-32v-11M-8-27l-3-8" stroke="#7a4a2b" stroke-width="5" stroke-linecap="round" />
    </At>
  );
}

/** Short strokes: ripples, sparkles, cracks. */
export function Strokes({ d, color, width = 2 }: { d: string; color: string; width?: number }) {
  return (
    <path
      d={d}
      fill="none"
      stroke={color}
      stroke-width={width}
      stroke-linecap="round"
      stroke-linejoin="round"
    />
  );
}
