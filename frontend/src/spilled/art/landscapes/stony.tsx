import { At, Cloud, Palm, Pine, Rock, Sky, Strokes, Sun, type Spot } from "./parts";

function Crystals({ fill, ...spot }: Spot & { fill: string }) {
  return (
    <At {...spot}>
      <circle cy="-12" r="24" fill={fill} opacity=".18" />
      <path d="M-4 0-6-22 0-31l6 9L4 0zM-6 0l-9-11v-8l7 3 5 16zM5 0l3-14 7-4v8L9 0z" fill={fill} />
      <path d="M0-31l6 9L4 0H0z" fill="#fff" opacity=".45" />
    </At>
  );
}

export function Cave() {
  return (
    <>
      <rect width="300" height="400" fill="#4b4173" />
      <path d="M56 130q4-92 94-92t94 92z" fill="#3a3260" />
      <path d="M108 130q2-62 42-62t42 62z" fill="#272147" />
      <Strokes d="M142 94h0M156 94h0" color="#ffe27a" width={5} />
      <path
        d="M0 0h300v30l-14 44-14-42-16 24-14-30-20 40-14-42-24 16-22-18-22 14-24-12-18 44-14-40-18 20-14-22-20 54-16-50L0 44z"
        fill="#665a94"
      />
      <path d="M0 122q70-12 150-6t150 4v290H0z" fill="#8d82b5" />
      <path d="M0 236q90-22 170-4t130-8v180H0z" fill="#7d72a8" />
      <path d="M4 132l14-46 14 46zM264 128l10-34 8 22 8-32 12 46z" fill="#665a94" />
      <Crystals x={70} y={122} fill="#7fe6ef" />
      <Crystals x={230} y={120} fill="#ff9fdc" size={0.85} />
      <Crystals x={286} y={214} fill="#7fe6ef" size={0.6} />
      <Rock x={14} y={210} fill="#665a94" size={0.8} />
    </>
  );
}

export function Desert() {
  return (
    <>
      <Sky high="#ffdf8e" low="#fff3c9" />
      <Sun x={88} y={54} fill="#ff9d4d" size={1.15} />
      <path d="M160 106l44-54 46 54zM232 106l28-32 30 32z" fill="#efbd6c" />
      <path d="M204 52l46 54h-34zM260 74l30 32h-22z" fill="#cf9448" />
      <path d="M0 100q50-24 110-2t190 4v60H0z" fill="#f0c05e" />
      <path d="M0 128q90-8 150-18t150 14v280H0z" fill="#fbd77e" />
      <path d="M0 220q70-36 160-8t140-14v210H0z" fill="#f4c866" />
      <ellipse cx="38" cy="124" rx="30" ry="6" fill="#6cccd8" />
      <Palm x={14} y={122} size={0.6} />
      <Strokes
        d="M240 150q14-6 28 0t26 0M6 180q14-6 28 0M256 240q14-6 28 0M110 330q20-8 40 0t40 0"
        color="#dfab4a"
      />
    </>
  );
}

export function Mountain() {
  return (
    <>
      <Sky high="#86b8ec" low="#d6e8fa" />
      <path d="M-20 124 46 52l50 54 130-6 34-40 60 64z" fill="#9cadd0" />
      <path d="M46 52l20 22-12-3-8 9-8-9-11 2zM260 60l19 20-12-2-7 8-8-8-8 1z" fill="#fff" />
      <path d="M30 128l72-92 46 52 50-58 80 98z" fill="#7386b0" />
      <path d="M102 36l46 52-24 40h-14zM198 30l80 98h-66z" fill="#5c6e99" />
      <path d="M102 36l26 29-15-3-9 13-10-12-15 3zM198 30l27 33-16-5-9 14-11-13-19 4z" fill="#fff" />
      <Cloud x={150} y={100} size={0.7} />
      <path d="M0 120q70-12 150-4t150 2v290H0z" fill="#f3f8ff" />
      <path d="M0 232q90-24 170-4t130-8v190H0z" fill="#dce8f8" />
      <Pine x={16} y={140} fill="#2f6f62" />
      <Pine x={42} y={128} size={0.7} fill="#47877a" />
      <Pine x={282} y={138} size={0.9} fill="#2f6f62" />
      <Rock x={286} y={214} fill="#98a6c2" size={0.8} />
    </>
  );
}
