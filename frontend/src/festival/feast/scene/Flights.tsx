import { useLayoutEffect, useRef } from "preact/hooks";
import type { Beat } from "./beats";
import { Food } from "./pieces";

const FLIGHT = 750;
const STAGGER = 110;

/** Every piece of food that changes hands in a beat, flying between the parts of the scene. */
export function Flights({ beat: { facts, state } }: { beat: Beat }) {
  const layer = useRef<HTMLDivElement>(null);
  const pieces = facts.flatMap((fact) => {
    if (fact.type !== "foraged" && fact.type !== "served") return [];
    const basket = `basket-${fact.place}`;
    const [count, from, to] =
      fact.type === "foraged"
        ? [fact.found, `spot-${fact.spot}`, basket]
        : [fact.given, basket, `guest-${fact.guest}`];
    return Array.from({ length: count }, (_, turn) => ({ spot: state.spots[fact.spot]!, from, to, turn }));
  });

  useLayoutEffect(() => {
    const element = layer.current!;
    const origin = element.getBoundingClientRect();
    const centre = (anchor: string) => {
      const box = element.parentElement!.querySelector(`[data-anchor="${anchor}"]`)!.getBoundingClientRect();
      return `${box.x + box.width / 2 - origin.x}px ${box.y + box.height / 2 - origin.y}px`;
    };
    pieces.forEach(({ from, to, turn }, index) =>
      element.children[index]!.animate(
        { translate: [centre(from), centre(to)], scale: [0.6, 1.5, 0.7], opacity: [1, 1] },
        { duration: FLIGHT, delay: turn * STAGGER, easing: "ease-in-out" },
      ),
    );
  }, [facts]);

  return (
    <div ref={layer} class="feast-flights" aria-hidden="true">
      {pieces.map(({ spot }, index) => (
        <Food key={index} crop={spot.crop} poisonous={spot.poisonous} />
      ))}
    </div>
  );
}
