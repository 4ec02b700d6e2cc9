import "./art.css";

const WIDTH = 2400;

/** A number from 0 to 1 that looks random, and is the same on every visit. */
export const scatter = (seed: number) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

// They keep out of the middle, where they would look like punctuation.
const FIREFLIES = Array.from({ length: 56 }, (_, index) => ({
  x: scatter(index + 50) * WIDTH,
  y: 70 + scatter(index + 90) * 300,
})).filter(({ x }) => Math.abs(x - WIDTH / 2) > 370);

/** The backdrop of every page: a clearing, with the trees standing back from the middle. */
export function Woods({ faint }: { faint: boolean }) {
  return (
    <div class={faint ? "woods faint" : "woods"} aria-hidden="true">
      <svg viewBox={`0 0 ${WIDTH} 620`}>
        <circle class="art-halo" cx="1672" cy="150" r="64" />
        <circle class="art-sun" cx="1672" cy="150" r="38" />
        <Ridges />
        {FIREFLIES.map(({ x, y }) => (
          <circle class="art-firefly" cx={x} cy={y} r="2" />
        ))}
      </svg>
    </div>
  );
}

export function Ridges() {
  return (
    <>
      <Ridge class="art-far" ground={262} spacing={30} height={150} seed={1} />
      <Ridge class="art-middle" ground={330} spacing={58} height={230} seed={2} />
      <Ridge class="art-near" ground={470} spacing={112} height={380} seed={3} />
    </>
  );
}

interface RidgeProps {
  class: string;
  ground: number;
  spacing: number;
  height: number;
  seed: number;
}

function Ridge({ class: className, ground, spacing, height, seed }: RidgeProps) {
  const trees = Array.from({ length: Math.ceil(WIDTH / spacing) }, (_, index) => {
    const chance = scatter(seed * 100 + index);
    const x = (index + chance) * spacing;
    const fromMiddle = Math.min(1, Math.abs(x - WIDTH / 2) / 640);
    const size = height * (0.3 + 0.7 * fromMiddle ** 2) * (0.75 + scatter(seed * 300 + index) / 4);
    return (
      <path d={chance < 0.7 ? PINE : OAK} transform={`translate(${x} ${ground}) scale(${size / 100})`} />
    );
  });
  return (
    <g class={className}>
      {trees}
      <rect y={ground - height / 7} width={WIDTH} height="400" />
    </g>
  );
}

// Each stands on the origin and is 100 tall.
const PINE =
  "M0-100Q6-82 15-71L8-72Q14-55 23-45L13-46Q20-26 31-15L3-13V0H-3V-13L-31-15Q-20-26-13-46L-23-45Q-14-55-8-72L-15-71Q-6-82 0-100Z";
const OAK = "M-3 0V-24A17 17 0 01-27-48 16 16 0 01-17-73 17 17 0 0117-73 16 16 0 0127-48 17 17 0 013-24V0Z";
