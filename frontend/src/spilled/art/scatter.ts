export interface Point {
  x: number;
  y: number;
}

// A patch is about this many times as wide as it is deep.
const SHAPE = 3.5;
const CANDIDATES = 12;

/** Points in the unit square, each in the roomiest of a few random spots, so any first few are well spread. */
export function scatter(count: number, seed: number): Point[] {
  let state = seed + 1;
  const random = () => (state = (state * 48271 + 11) % 65537) / 65537;
  const points: Point[] = [];
  const room = ({ x, y }: Point) =>
    Math.min(0.9, ...points.map((other) => Math.hypot((x - other.x) * SHAPE, y - other.y)));

  while (points.length < count) {
    const candidates = Array.from({ length: CANDIDATES }, () => ({ x: random(), y: random() }));
    points.push(candidates.reduce((best, other) => (room(other) > room(best) ? other : best)));
  }
  return points;
}
