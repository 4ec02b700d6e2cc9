import { Toadstool } from "./Toadstool";
import { scatter } from "./Woods";

const TUFT = "M-9 0Q-10-10-16-17-6-13-3-5-4-17 1-26 4-16 3-5 7-14 15-18 10-9 9 0Z";

/** The grassy bank that the footer stands on. */
export function Undergrowth() {
  return (
    <div class="undergrowth" aria-hidden="true">
      <svg viewBox="0 0 2400 90">
        <path class="art-far" d="M0 60Q300 20 600 52T1200 56 1800 44 2400 56V90H0Z" />
        <Toadstool x={690} y={80} scale={0.95} lean={-6} />
        <Toadstool x={732} y={80} scale={0.55} lean={10} />
        <Toadstool x={1322} y={78} scale={0.6} lean={-8} gold />
        <Toadstool x={1350} y={78} scale={0.42} lean={12} gold />
        <Toadstool x={1730} y={80} scale={0.8} lean={5} />
        <g class="art-bank">
          {Array.from({ length: 44 }, (_, index) => (
            <path
              d={TUFT}
              transform={`translate(${(index + scatter(index)) * 55} 79) scale(${0.6 + scatter(index + 7) / 2})`}
            />
          ))}
          <path d="M0 74Q300 64 600 73T1200 73 1800 72 2400 74V90H0Z" />
        </g>
      </svg>
    </div>
  );
}
