// The entry of `toadstool dev`: its page, and at /seat each board's frame. No player's page loads it.
import "../shell/styles/index.css";
import "../shell/styles/all";
import "../theme";
import { render } from "preact";
import { prepareAnnouncer } from "../sdk/lib/announce";
import { watchTaps } from "../sdk/lib/repeats";
import { client } from "./client";
import { Page } from "./Page";
import { SeatFrame } from "./SeatFrame";
import "./dev.css";

const root = document.getElementById("app")!;

prepareAnnouncer();
// In a frame too, so that the page covers it before the file is dropped.
addEventListener("dragover", (event) => client.noteDrag(event));
if (location.pathname === "/seat") {
  const seat = new URLSearchParams(location.search).get("seat");
  watchTaps();
  render(<SeatFrame seat={seat === null ? null : Number(seat)} />, root);
  addEventListener("pagehide", () => render(null, root));
} else {
  void client.follow();
  render(<Page />, root);
}
