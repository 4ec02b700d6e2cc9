import type { ComponentChildren } from "preact";
import logo from "./ui/logo.svg";

interface Props {
  title: string;
  line: string;
  /** The scene, 1200 by 470. */
  children: ComponentChildren;
}

/** The picture of a shared link. It is the same for every room, so it can give nothing away. */
export function Poster({ title, line, children }: Props) {
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width="1200"
      height="630"
      stroke-linecap="round"
      stroke-linejoin="round"
    >
      {children}
      <path d="M0 478q300-22 600-10t600-4v166H0z" fill="#38271b" opacity=".18" />
      <path d="M0 486q300-22 600-10t600-4v158H0z" fill="#fffaee" />
      <g font-family="Young Serif" text-anchor="middle">
        <text x="600" y="550" font-size="62" fill="#38271b">
          {title}
        </text>
        <text x="600" y="598" font-size="29" fill="#6b5641">
          {line}
        </text>
      </g>
      <Piece of={logo} x={84} y={598} size={88} turn={-8} />
    </svg>
  );
}

interface PieceProps {
  of: string;
  x: number;
  y: number;
  size: number;
  turn?: number;
}

/** A square image that stands on (x, y). */
export function Piece({ of, x, y, size, turn = 0 }: PieceProps) {
  const place = `translate(${x} ${y}) rotate(${turn})`;
  return <image href={of} x={-size / 2} y={-size} width={size} height={size} transform={place} />;
}
