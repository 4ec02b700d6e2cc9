import { At, Cactus, Cloud, Flower, Leaf, Palm, Rock, Sky, Strokes, Sun, Tuft } from "./parts";

export function Beach() {
  return (
    <>
      <Sky high="#8ed6f5" low="#d3f1fb" />
      <Sun x={190} y={56} fill="#ffe27a" />
      <Cloud x={128} y={48} size={0.7} />
      <Cloud x={268} y={58} size={0.8} />
      <path d="M0 72h300v80H0z" fill="#2fa9d6" />
      <path d="M0 92q40-7 80 0t80 0 80 0 80 0v70H0z" fill="#5ccbe0" />
      <Strokes d="M100 81h16M176 79h28M184 85h12M250 84h14M130 101h18M214 102h14" color="#d9f7ff" />
      <path d="M226 70h22l-4 5h-14z" fill="#d9533f" />
      <path d="M237 50v18h-11zM239 56v12h8z" fill="#fff" />
      <path d="M0 106q30-8 62 2t76 4 84 2 78-6v60H0z" fill="#fff" />
      <path d="M0 112q30-8 62 2t76 5 84 2 78-6v300H0z" fill="#ecd096" />
      <path d="M0 122q34-6 66 2t74 4 84 2 76-6v290H0z" fill="#fbe7b4" />
      <path d="M0 236q80-22 160-4t140-8v180H0z" fill="#f6dca0" />
      <Palm x={44} y={134} size={0.95} />
      <At x={272} y={146} size={0.9}>
        <path d="M0-10 3-3l8 0-6 5 2 8-7-4-7 4 2-8-6-5h8z" fill="#f58b6c" />
      </At>
      <Strokes
        d="M18 200h0M26 206h0M282 214h0M274 220h0M150 300h0M90 340h0M210 356h0"
        color="#dcb975"
        width={3}
      />
    </>
  );
}

export function Canyon() {
  return (
    <>
      <Sky high="#ffc48a" low="#ffe6b8" />
      <Sun x={150} y={76} fill="#fff6d6" size={1.1} />
      <path d="M90 120l8-36h20l5 16h44l6-28h22l10 48z" fill="#eba275" />
      <path d="M0 40h58l8 7 5 27 17 5 14 50H0zM300 48h-56l-9 8-4 26-16 6-13 42h98z" fill="#cf6540" />
      <path d="M0 56h68l2 11H0zM0 88h91l3 11H0zM300 62h-66l-2 10h68zM300 96h-88l-3 10h91z" fill="#e5875a" />
      <path
        d="M48 40h10l8 7 5 27 17 5 14 50H70zM244 48l-9 8-4 26-16 6-13 42h30z"
        fill="#7c2f1f"
        opacity=".22"
      />
      <path d="M0 122q70-10 150-6t150 6v290H0z" fill="#f2b57e" />
      <path d="M146 116q-30 14 6 26t-30 60-20 200h130q-60-150-36-200t-16-64-24-22z" fill="#f8cb98" />
      <path d="M0 240q90-20 170-2t130-10v180H0z" fill="#e9a46c" opacity=".55" />
      <Cactus x={262} y={142} />
      <Rock x={26} y={140} fill="#b9603f" />
      <Rock x={46} y={142} size={0.5} fill="#cf7a52" />
      <Strokes d="M10 204l12 4 8-5M268 210l10-4 12 5M120 330l14 5 10-6" color="#d68d58" />
    </>
  );
}

export function Jungle() {
  return (
    <>
      <Sky high="#7fd0a0" low="#c9efb9" />
      <path
        d="M0 84q14-30 40-14 18-30 46-6 24-18 44 4h44q18-26 46-6 26-22 44 4 22-10 36 10v70H0z"
        fill="#54b57c"
      />
      <path d="M126 62h50l8 60h-66z" fill="#5d8f80" />
      <path d="M138 60h26l3 62h-32z" fill="#b5ecf2" />
      <Strokes d="M144 68v16M152 80v22M159 66v12M143 98v12M160 96v14" color="#fff" />
      <path d="M58 0h13l4 126H52zM228 0h12l8 126h-24z" fill="#5f5a38" />
      <path
        d="M0 104q20-24 44-6 22-16 40 2 26-12 44 16h48q16-28 42-14 20-20 42-4 22-16 40 2v60H0z"
        fill="#2c8c58"
      />
      <path d="M0 124q70-12 150-6t150 4v290H0z" fill="#7cc56b" />
      <ellipse cx="151" cy="121" rx="32" ry="7" fill="#b5ecf2" />
      <path d="M0 236q80-20 160-2t140-10v180H0z" fill="#68b65f" />
      <path
        d="M0 0h300v26q-20 22-44 6-24 18-48-2-28 10-52-8-26 18-54 6-22 22-50 4Q22 52 0 34z"
        fill="#1f7049"
      />
      <Strokes d="M92 34q-8 18 2 34M204 30q8 14 0 28M24 40q30 40 38-4" color="#1f7049" width={3} />
      <Leaf x={-8} y={146} turn={-48} fill="#1f7a4c" />
      <Leaf x={-10} y={150} turn={-12} size={0.8} fill="#35a05e" />
      <Leaf x={308} y={142} turn={-52} fill="#1f7a4c" flip />
      <Leaf x={310} y={148} turn={-14} size={0.8} fill="#35a05e" flip />
      <Flower x={94} y={106} fill="#ff7fa6" />
      <Flower x={214} y={108} fill="#ffb347" />
      <Tuft x={16} y={216} fill="#4ea354" />
      <Tuft x={284} y={222} fill="#4ea354" />
    </>
  );
}
