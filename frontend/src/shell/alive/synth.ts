// Every sound is a few soft notes of one pentatonic scale, so that any two go together.
import type { Sound } from "../../sdk/contract";

const VOLUME = 0.11;
const MIDDLE_C = 261.63;

/** Semitones above middle C, when it starts and how long it rings in seconds, and how loud it is out of 1. */
type Note = [pitch: number, start: number, length: number, level: number];

const TUNES: Record<Sound, Note[]> = {
  tick: [[19, 0, 0.06, 0.35]],
  move: [
    [0, 0, 0.16, 1],
    [7, 0.02, 0.08, 0.3],
  ],
  gain: [
    [12, 0, 0.12, 0.6],
    [16, 0.07, 0.16, 0.6],
  ],
  cheer: [
    [16, 0, 0.2, 0.6],
    [19, 0.08, 0.2, 0.6],
    [24, 0.16, 0.45, 0.6],
  ],
  mishap: [
    [-3, 0, 0.2, 0.9],
    [-8, 0.12, 0.35, 0.9],
  ],
  turn: [
    [19, 0, 0.5, 0.8],
    [26, 0.16, 0.8, 0.6],
  ],
  won: [
    [7, 0, 0.3, 0.8],
    [12, 0.13, 0.3, 0.8],
    [16, 0.26, 0.3, 0.8],
    [19, 0.39, 1.2, 0.7],
    [24, 0.52, 1.4, 0.7],
  ],
  lost: [
    [9, 0, 0.5, 0.7],
    [4, 0.28, 0.5, 0.7],
    [-3, 0.56, 1.3, 0.9],
  ],
};

// A wooden bar: the note, and an overtone two octaves up that dies at once.
const PARTIALS = [
  { ratio: 1, share: 1 },
  { ratio: 4, share: 0.15 },
];

let audio: AudioContext | undefined;

/** A browser lets sound begin only once the page has been touched, and Safari only during a touch. */
export function wake(): void {
  if (navigator.userActivation.hasBeenActive) void (audio ??= new AudioContext()).resume();
}

export function rest(): void {
  void audio?.suspend();
}

export function play(sound: Sound): void {
  // A suspended AudioContext would play everything that was queued at once when it resumes.
  if (audio?.state !== "running") return;
  for (const [pitch, start, length, level] of TUNES[sound]) {
    for (const { ratio, share } of PARTIALS) {
      const [from, until] = [audio.currentTime + start, audio.currentTime + start + length / ratio];
      const tone = new OscillatorNode(audio, { frequency: MIDDLE_C * 2 ** (pitch / 12) * ratio });
      const envelope = new GainNode(audio, { gain: 0 });
      envelope.gain.setValueAtTime(0, from);
      envelope.gain.linearRampToValueAtTime(VOLUME * level * share, from + 0.005);
      envelope.gain.exponentialRampToValueAtTime(0.0001, until);
      tone.connect(envelope).connect(audio.destination);
      tone.start(from);
      tone.stop(until);
    }
  }
}
