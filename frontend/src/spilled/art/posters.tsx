import bear from "icon:bear";
import frog from "icon:frog";
import penguin from "icon:penguin";
import { Piece, Poster } from "../../sdk/Poster";
import { Beach, Canyon, Jungle } from "./landscapes/classic";
import mushroom from "./mushroom.svg";
import { scatter } from "./scatter";

const AREAS = [
  { Scenery: Beach, critter: penguin },
  { Scenery: Canyon, critter: bear },
  { Scenery: Jungle, critter: frog },
];

function Country({ critters }: { critters: boolean }) {
  return AREAS.map(({ Scenery, critter }, index) => (
    <svg x={index * 400} width="400" height="533" viewBox="0 0 300 400">
      <Scenery />
      {scatter(10, 10 + index).map(({ x, y }, count) => (
        <Piece of={mushroom} x={30 + x * 240} y={190 + y * 130} size={38} turn={((count * 47) % 50) - 25} />
      ))}
      {critters && <Piece of={critter} x={150} y={335} size={140} />}
    </svg>
  ));
}

/** Face down, unless it has a critter. */
function Card({ turn, critter }: { turn: number; critter?: string }) {
  return (
    <g transform={`translate(600 900) rotate(${turn}) translate(0 -620)`}>
      <rect x="-104" y="-136" width="216" height="288" rx="26" fill="#38271b" opacity=".22" />
      <rect x="-104" y="-140" width="208" height="280" rx="24" fill="#fffaee" />
      <rect x="-94" y="-130" width="188" height="260" rx="16" fill={critter ? "#fcebb6" : "#cf432e"} />
      {critter ? (
        <Piece of={critter} x={0} y={70} size={156} />
      ) : (
        <g stroke="#fffaee">
          <path d="M-44-62h.01M30 22h.01" stroke-width="68" />
          <path d="M46-84h.01M-48 76h.01M58 98h.01" stroke-width="34" />
        </g>
      )}
    </g>
  );
}

const puzzle = (title: string, line: string) => (
  <Poster title={title} line={line}>
    <Country critters />
  </Poster>
);

export default {
  spilled: puzzle("Spilled Mushrooms", "Seven days to gather them all"),
  daily: puzzle("The daily puzzle", "One deal of Spilled Mushrooms, the same for everyone"),
  hands: (
    <Poster title="Hands" line="One puzzle, and cards that only you can see">
      <Country critters={false} />
      <Card turn={-28} />
      <Card turn={28} />
      <Card turn={-14} critter={penguin} />
      <Card turn={14} />
      <Card turn={0} critter={frog} />
    </Poster>
  ),
};
