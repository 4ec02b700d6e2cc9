// The pages that show a game with nothing of the site round it.
import { siteName } from "../../sdk/lib/site";
import { roomTitle } from "../lib/catalogue";
import { roomPath } from "../../sdk/lib/rooms";
import type { Room } from "../live/connection";
import { shareUrl } from "../../sdk/lib/sharing";

export const streamPath = (room: string) => `${roomPath(room)}/stream`;

export const embedPath = (room: string, replay: boolean) => `/embed/${room}${replay ? "/replay" : ""}`;

export function embedSnippet(room: Room, path: string): string {
  const frame = document.createElement("iframe");
  const attributes = {
    src: shareUrl(path),
    title: `${roomTitle(room)} on ${siteName}`,
    width: "100%",
    height: "790",
    loading: "lazy",
    frameborder: "0",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}
