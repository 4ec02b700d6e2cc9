const WIDTH = 1200;
const SWAG = 200;
const FLAGS = ["#dc4430", "#f2b93f", "#4f93b8", "#fff6e3", "#6b9e4a", "#c9558a"];
const STARS =
  "M90 80h.01M210 62h.01M330 96h.01M470 70h.01M560 104h.01M690 66h.01M780 98h.01M905 72h.01M1110 90h.01";

const range = (length: number) => Array.from({ length }, (_, index) => index);

/** Sky, hills and the far wood, hung with bunting and lanterns. It fills its positioned parent. */
export function Clearing() {
  return (
    <div class="fest-clearing" aria-hidden="true">
      <svg viewBox={`0 0 ${WIDTH} 260`} preserveAspectRatio="xMidYMax slice">
        <Scenery />
      </svg>
      <svg class="fest-garland" viewBox={`0 0 ${WIDTH} 70`} preserveAspectRatio="xMidYMin slice">
        <Swags />
      </svg>
    </div>
  );
}

export function Scenery() {
  return (
    <>
      <path class="fest-stars" d={STARS} />
      <circle class="fest-sun" cx="985" cy="112" r="30" />
      <path class="fest-hills" d="M0 150q130-70 290-20t330-10 300 10 280-20v150H0z" />
      <path class="fest-far-wood" d={`${range(30).map(farTree).join("")}M0 190h${WIDTH}v70H0z`} />
      <path class="fest-grass" d="M0 206q300-26 600-14t600 4v66H0z" />
    </>
  );
}

export const Swags = () => range(WIDTH / SWAG).map((index) => <Swag key={index} index={index} />);

function farTree(index: number): string {
  const x = index * 42 + ((index * 17) % 23);
  const height = 46 + ((index * 29) % 38);
  return index % 3 === 1
    ? `M${x - 28} 195c-14-${height} 70-${height} 56 0z`
    : `M${x - 24} 195l24-${height + 12} 24 ${height + 12}z`;
}

function Swag({ index }: { index: number }) {
  return (
    <g transform={`translate(${index * SWAG} 0)`}>
      <path class="fest-string" d="M0 2q100 44 200 0v20" />
      {range(6).map((flag) => {
        const along = (flag + 1) / 7;
        const place = `translate(${along * SWAG} ${2 + 88 * along * (1 - along)}) rotate(${24 - 48 * along})`;
        return <path key={flag} d="M-10 0h20L0 21z" transform={place} fill={FLAGS[(flag + index) % 6]} />;
      })}
      <circle class="fest-glow" cx="200" cy="36" r="30" />
      <circle class="fest-glow" cx="200" cy="36" r="21" />
      <ellipse class="fest-lantern" cx="200" cy="36" rx="13" ry="14" />
      <ellipse cx="200" cy="36" rx="5.5" ry="14" fill="#fff3c4" opacity="0.6" />
      <path d="M195 22h10M196 50h8" stroke="#872416" stroke-width="4" />
    </g>
  );
}
