import { type Visibility, visibility } from "../lib/rooms";
import { useStore } from "../lib/store";
import { Choice, type Option } from "./Choice";

const VISIBILITIES: Option<Visibility>[] = [
  {
    value: "unlisted",
    label: "Unlisted",
    hint: "Only people with the link can watch, until you list it in the lobby.",
  },
  { value: "private", label: "Private", hint: "Only its players can see it." },
];

export function VisibilityChoice() {
  return (
    <Choice
      label="Who can watch your next game?"
      options={VISIBILITIES}
      value={useStore(visibility)}
      onChange={(value) => visibility.set(value)}
    />
  );
}
