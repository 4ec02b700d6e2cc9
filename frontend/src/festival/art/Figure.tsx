import { FACES } from "./faces";

const COATS = ["#e07a3f", "#4f93b8", "#c9558a", "#6b9e4a", "#8f6fc4", "#d9a32c", "#3fa396"];

const HATS = [
  // A toadstool cap.
  <>
    <path d="M20 27C20 11 34 3 50 3s30 8 30 24c-14-6-46-6-60 0z" fill="#dc4430" />
    <path d="M35 15h.01M52 10h.01M66 17h.01" stroke="#fff6e3" stroke-width="7" />
  </>,
  // An acorn cup.
  <>
    <path d="M50 11q0-6 5-8" fill="none" stroke="#6b4423" stroke-width="4" />
    <path d="M25 28c0-12 11-19 25-19s25 7 25 19c-12-6-38-6-50 0z" fill="#9a6534" />
    <path d="M35 19l4-4M45 18l5-5M56 18l4-4M65 20l2-2" stroke="#6b4423" stroke-width="2" />
  </>,
  // A daisy chain.
  <>
    <path d="M28 28q22-17 44 0" fill="none" stroke="#4f8a3c" stroke-width="4" />
    <path d="M30 26h.01M43 19h.01M57 19h.01M70 26h.01" stroke="#fffaf0" stroke-width="13" />
    <path d="M30 26h.01M43 19h.01M57 19h.01M70 26h.01" stroke="#ef8f2e" stroke-width="5" />
  </>,
  // A pixie hat.
  <>
    <path d="M27 28C33 14 46 3 68 4c-5 7 1 15 5 24-12-6-34-6-46 0z" fill="#3f8f8a" />
    <circle cx="69" cy="5" r="4.5" fill="#f2b93f" />
  </>,
];

/** A friend, dressed according to `look`. A content one throws both arms up. */
export function FriendFigure({ look, satisfaction }: { look: number; satisfaction: number }) {
  const coat = COATS[look % COATS.length];
  const hands = [84, 80, 72, 54][satisfaction]!;
  const reach = [16, 25, 30, 33][satisfaction]!;
  return (
    <svg class="fest-figure" viewBox="0 0 100 100" aria-hidden="true">
      <path d="M42 88v8h-4M58 88v8h4" fill="none" stroke="#6b4423" stroke-width="7" />
      <path d="M38 62h24l8 26q-20 7-40 0z" fill={coat} />
      <path d={`M38 68L${50 - reach} ${hands}M62 68L${50 + reach} ${hands}`} stroke={coat} stroke-width="9" />
      <path d={`M${50 - reach} ${hands}h.01M${50 + reach} ${hands}h.01`} stroke="#ffb02e" stroke-width="10" />
      <path d="M50 76h.01M50 84h.01" stroke="#fff6e3" stroke-width="3.5" />
      <image href={FACES[satisfaction]} x="22" y="15" width="56" height="56" />
      {HATS[look % HATS.length]}
    </svg>
  );
}

/** An animal, with its mood in a thought bubble. */
export function AnimalFigure({ picture, satisfaction }: { picture: string; satisfaction: number }) {
  return (
    <svg class="fest-figure" viewBox="0 0 100 100" aria-hidden="true">
      <image href={picture} x="16" y="24" width="74" height="74" />
      <g fill="#fffaee">
        <circle cx="21" cy="21" r="19" />
        <circle cx="16" cy="45" r="4" />
        <circle cx="20" cy="53" r="2.5" />
      </g>
      <image href={FACES[satisfaction]} x="3" y="3" width="36" height="36" />
    </svg>
  );
}

export function Stool() {
  return (
    <svg class="fest-figure" viewBox="0 0 100 100" aria-hidden="true">
      <path d="M42 70h16l4 24q-12 6-24 0z" fill="#f6e6c4" />
      <path d="M22 70c0-13 12-19 28-19s28 6 28 19c0 8-56 8-56 0z" fill="#d9853b" />
      <path d="M36 63h.01M52 58h.01M64 66h.01" stroke="#fff6e3" stroke-width="7" />
    </svg>
  );
}
