interface Props {
  x: number;
  y: number;
  scale: number;
  lean?: number;
  /** A golden cap in place of the red one. */
  gold?: boolean;
}

/** For use inside an SVG. It stands on (x, y), and is 60 units tall at scale 1. */
export function Toadstool({ x, y, scale, lean = 0, gold }: Props) {
  return (
    <g transform={`translate(${x} ${y}) rotate(${lean}) scale(${scale})`}>
      <path class="art-stem" d="M-6-30h12c0 12 1 19 4 27 0 4-20 4-20 0 3-8 4-15 4-27z" />
      <ellipse class="art-gills" cy="-30" rx="26" ry="5" />
      <path
        class={gold ? "art-cap gold" : "art-cap"}
        d="M-29-32c0-16 13-28 29-28s29 12 29 28c0 4-12 1-29 1s-29 3-29-1z"
      />
      <g class="art-spots">
        <ellipse cx="-13" cy="-46" rx="5" ry="4" />
        <ellipse cx="7" cy="-52" rx="4" ry="3" />
        <circle cx="3" cy="-39" r="3.5" />
        <circle cx="19" cy="-40" r="3" />
        <circle cx="-22" cy="-36" r="2" />
      </g>
    </g>
  );
}

/** Two toadstools, to grow from the top edge of a panel. */
export function Clump() {
  return (
    <svg class="clump" viewBox="0 0 170 110" aria-hidden="true">
      <Toadstool x={66} y={114} scale={1.8} lean={-7} />
      <Toadstool x={130} y={114} scale={1.05} lean={11} gold />
    </svg>
  );
}
