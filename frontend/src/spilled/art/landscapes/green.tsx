import { At, Cloud, Flower, Pine, Reeds, Rock, Sky, Strokes, Sun, Tree, Tuft } from "./parts";

export function Meadow() {
  return (
    <>
      <Sky high="#a3dcf7" low="#e4f6f4" />
      <Sun x={76} y={56} fill="#ffe27a" size={0.9} />
      <Cloud x={210} y={44} />
      <Cloud x={24} y={72} size={0.6} />
      <path d="M0 100q60-34 130-8t170-16v80H0z" fill="#9fd58a" />
      <At x={222} y={96}>
        <path d="M-8 0-5-26h10L8 0z" fill="#fff6e2" />
        <path d="M-7-25 0-34l7 9z" fill="#c9553d" />
        <Strokes d="M-13-38 13-12M13-38-13-12" color="#8a6040" width={3} />
      </At>
      <path d="M0 112q80-22 160-4t140-6v300H0z" fill="#bfe37f" />
      <path d="M0 230q90-24 170-4t130-8v190H0z" fill="#aad86c" />
      <Strokes d="M8 118V100M26 115V97M44 112V95M62 110V93M0 107l70-9M0 114l70-9" color="#fff6e2" width={3} />
      <Flower x={18} y={150} fill="#fff" size={1.3} />
      <Flower x={282} y={132} fill="#ff8fb1" size={1.3} />
      <Flower x={262} y={116} fill="#fff" />
      <Flower x={118} y={112} fill="#b79cf2" />
      <Flower x={286} y={204} fill="#fff" />
      <Flower x={12} y={214} fill="#ff8fb1" />
      <Tuft x={180} y={118} fill="#8cc455" />
    </>
  );
}

export function Forest() {
  return (
    <>
      <Sky high="#f7d9a0" low="#fdf0cb" />
      {[20, 66, 108, 146, 186, 232, 278].map((x) => (
        <Pine key={x} x={x} y={112 + (x % 9)} size={1.35} fill="#8db592" />
      ))}
      <path d="M0 116q80-12 150-5t150 2v290H0z" fill="#a9b661" />
      <path d="M144 111q22 14-8 34t-30 110 10 150h100q-50-130-30-210t-24-84z" fill="#d9bd82" />
      <Pine x={92} y={122} size={1.3} fill="#3f8560" />
      <Tree x={206} y={122} size={1.15} fill="#e58a3a" />
      <Tree x={50} y={130} size={1.35} fill="#d2603a" />
      <Pine x={8} y={144} size={2.3} fill="#27684b" />
      <Pine x={250} y={128} size={1.7} fill="#3f8560" />
      <Pine x={292} y={146} size={2.3} fill="#27684b" />
      <Strokes d="M18 200l5-2M40 232l4 3M276 196l5 2M262 238l4-3M84 320l5 1" color="#d2703a" width={4} />
    </>
  );
}

export function River() {
  return (
    <>
      <Sky high="#a9d9f2" low="#e6f5f6" />
      <Cloud x={84} y={46} size={0.8} />
      <path d="M0 88q70-34 140-4 80-40 160-8v60H0z" fill="#86bfa3" />
      <path d="M0 100q80-16 150-10t150 6v310H0z" fill="#a5d483" />
      <path
        d="M140 90q-36 14 0 24t-30 34Q40 176 0 178v222h300V210q-40-30-76-50t-14-40-48-30z"
        fill="#e9dfb0"
      />
      <path
        d="M145 90q-30 14 6 24t-30 40Q50 184 0 188v212h300V222q-44-34-84-56t-18-44-41-32z"
        fill="#63bde6"
      />
      <Strokes
        d="M156 128h22M140 160h26M180 180h20M20 214h26M250 232h28M110 300h30M170 350h24"
        color="#d9f4ff"
      />
      <At x={158} y={112}>
        <Strokes d="M-34 2Q0-18 34 2" color="#96623a" width={6} />
        <Strokes d="M-32-9Q0-29 32-9M-32-9V0M-12-17v9M12-17v9M32-9V0" color="#b47c4c" />
      </At>
      <Tree x={46} y={118} fill="#4ea562" size={1.1} />
      <Tree x={250} y={112} fill="#62b46c" size={0.85} />
      <Reeds x={282} y={196} />
      <Rock x={18} y={182} fill="#9aa5a8" size={0.8} />
    </>
  );
}

export function Swamp() {
  return (
    <>
      <Sky high="#7f8fa6" low="#c5d1b4" />
      <Sun x={196} y={58} fill="#f3f3cf" size={0.8} />
      <path d="M0 96q24-26 50-6 26-18 52 2 40-16 70 0 30-22 60-4 36-22 68 2v50H0z" fill="#6f8f7a" />
      <path d="M0 106h300v294H0z" fill="#5f9484" />
      <path d="M0 128q50-20 130-14t170 8v50q-80 16-160 8T0 178z" fill="#8a9f58" />
      <path d="M0 232q80-22 160-10t140-6v190H0z" fill="#7c9350" />
      <Strokes
        d="M56 124q8-40-2-72M57 84 30 62 8 66M56 70l26-22 22 2M254 122q-8-30 2-58l22-14M252 88l-22-14"
        color="#4a4436"
        width={7}
      />
      <Strokes d="M18 66v20M32 64v14M90 50v22M100 52v12M272 56v22M234 78v14" color="#9db877" width={3} />
      <Strokes d="M96 100h70M190 108h60M0 110h30" color="#ffffff55" width={7} />
      <Strokes d="M130 76h0M160 88h0M220 52h0M112 90h0" color="#fff59a" width={4} />
      <ellipse cx="22" cy="202" rx="14" ry="5" fill="#a6cf74" />
      <Flower x={22} y={198} fill="#ffc1dc" />
      <Reeds x={284} y={200} />
    </>
  );
}
