// What the shell offers a game. The seam's types are in game.ts.
export { QuickTile, TableTile } from "./home/tiles";
export { VisibilityChoice } from "./home/VisibilityChoice";
export { announce } from "./lib/announce";
export { api, ApiError, explain } from "./lib/api";
export { useApi, useLoad, useTask } from "./lib/async";
export { useMedia, useReducedMotion } from "./lib/media";
export { navigate, useAddress, useTitle } from "./lib/navigation";
export { recall, remember } from "./lib/preferences";
export { enterRoom, forkRoom, replayPath, roomPath, startRoom, visibility } from "./lib/rooms";
export { usePlayer } from "./lib/session";
export { Avatar, seatColour } from "./ui/Avatar";
export { Choice } from "./ui/Choice";
export { CopyButton } from "./ui/CopyButton";
export { Dialog } from "./ui/Dialog";
export { FormDialog } from "./ui/FormDialog";
export { Glyph } from "./ui/Glyph";
export { Failure, Loading, Notice, Refusal } from "./ui/states";
export { Switch } from "./ui/Switch";
