// All that a game in this repository may import from outside its own folder, apart from ./Poster.
export type * from "./contract";
export { mountable, mountableBoard, mountableOnDemand, type BoardProps } from "./preact";
export type { Wire } from "./wire";

export { announce } from "./lib/announce";
export { api, ApiError, explain } from "./lib/api";
export { useApi, useLoad, useTask, type Task } from "./lib/async";
export { durationOf, useBeats, type Sequence } from "./lib/beats";
export { useCountdown } from "./lib/countdown";
export { inSequence } from "./lib/cues";
export { focusHome, useFocusKeeper } from "./lib/focus";
export { useId } from "./lib/ids";
export { useMedia, useReducedMotion } from "./lib/media";
export { isRepeat } from "./lib/repeats";
export { isolated, tamed, tidy } from "./lib/names";
export { useAddress, useTitle } from "./lib/navigation";
export { accepted } from "./lib/outcome";
export { recall, remember } from "./lib/preferences";
export { enterRoom, forkRoom, replayPath, roomPath, visibility } from "./lib/rooms";
export { usePlayer } from "./lib/session";
export { shareUrl } from "./lib/sharing";
export { capitalised, counted, listed } from "./lib/words";

export { Avatar, seatColour } from "./ui/Avatar";
export { Choice } from "./ui/Choice";
export { Confetti } from "./ui/Confetti";
export { CopyButton } from "./ui/CopyButton";
export { Dialog } from "./ui/Dialog";
export { FillTable } from "./ui/FillTable";
export { FormDialog } from "./ui/FormDialog";
export { Glyph } from "./ui/Glyph";
export { onDemand } from "./ui/Lazy";
export { Failure, Loading, Notice, Refusal } from "./ui/states";
export { Switch } from "./ui/Switch";
export { TaskButton } from "./ui/TaskButton";
export { GameTile, QuickTile } from "./ui/tiles";
export { VisibilityChoice } from "./ui/VisibilityChoice";
