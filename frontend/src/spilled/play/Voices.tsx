// Votes, suggestions and the pick, pinned to the cards and areas that they name.
import { Avatar, seatColour } from "../../sdk";
import { Portrait } from "../art/Portrait";
import type { State, PuzzleProps } from "../types";
import { choiceName, critterFace } from "../words/names";
import "./voices.css";

export interface Voice {
  verb: "votes for" | "suggests" | "picked";
  seat: number;
  critter: number | null;
  area: number | null;
}

export function voicesOf(state: State): Voice[] {
  const picks =
    state.pick === null || state.picked_by === null ? [] : [{ seat: state.picked_by, critter: state.pick }];
  return [
    ...picks.map((pick): Voice => ({ ...pick, area: null, verb: "picked" })),
    ...state.votes.map((vote): Voice => ({ ...vote, verb: "votes for" })),
    ...state.suggestions.map((suggestion): Voice => ({ ...suggestion, verb: "suggests" })),
  ];
}

const critterOf = (state: State, voice: Voice) =>
  voice.critter === null ? undefined : state.queue[voice.critter];

function voiceInWords({ state, nameOf }: PuzzleProps, voice: Voice): string {
  return `${nameOf(voice.seat)} ${voice.verb} ${choiceName(state, critterOf(state, voice), voice.area)}`;
}

export function Voices({ table, voices, on }: { table: PuzzleProps; voices: Voice[]; on: "card" | "area" }) {
  if (voices.length === 0) return null;
  return (
    <ul class="sp-voices" data-on={on} data-crowded={voices.length > (on === "card" ? 1 : 3) || undefined}>
      {voices.map((voice) => {
        const critter = critterOf(table.state, voice);
        const name = table.nameOf(voice.seat);
        return (
          <li
            key={`${voice.verb} ${voice.seat}`}
            data-verb={voice.verb}
            style={{ "--seat": seatColour(voice.seat) }}
          >
            <span class="sr-only">{voiceInWords(table, voice)}</span>
            <Avatar seat={voice.seat} name={name} />
            <span class="sp-voice-words" aria-hidden="true">
              <bdi>{name}</bdi> {voice.verb.split(" ")[0]}
            </span>
            {on === "area" && critter && <Portrait art={critterFace(table.state.cards, critter.kind).art} />}
          </li>
        );
      })}
    </ul>
  );
}
