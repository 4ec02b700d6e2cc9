import { useEffect, useState } from "preact/hooks";
import { builtInBoards } from "../boards";
import { useStore } from "../sdk/lib/store";
import { CopyButton } from "../sdk/ui/CopyButton";
import { Glyph } from "../sdk/ui/Glyph";
import logo from "../sdk/ui/logo.svg";
import { Loading } from "../sdk/ui/states";
import { client } from "./client";
import { Composer } from "./Composer";
import { Inspector } from "./Inspector";
import { NewGameDialog } from "./NewGameDialog";
import { Panes, type Size } from "./Panes";
import { Problems } from "./Problems";
import { Timeline } from "./Timeline";
import { Toolbar } from "./Toolbar";
import type { Shown } from "./types";

const BOT_PAUSE_MS = 600;

export function Page() {
  const shown = useStore(client.shown);
  const refusal = useStore(client.refusal);
  const [starting, setStarting] = useState(false);
  const [size, setSize] = useState<Size>("Phone");
  const [bots, setBots] = useState<number[]>([]);
  const dropping = useDroppedLogs();
  useArrowKeys();
  useBots(bots, shown);

  const { game, table } = shown?.picture ?? {};
  const variant = game?.variants.find(({ name }) => name === table?.variant);
  const moment = table?.moment;
  const hasBoard = Boolean(variant?.board) || `${game?.name}/${variant?.name}` in builtInBoards;
  const title = variant?.title ?? game?.title;
  useEffect(() => void (document.title = [title, "toadstool dev"].filter(Boolean).join(" · ")), [title]);

  if (!shown) return <Loading />;
  const boardKey = [shown.boards, variant?.name, variant?.board, variant?.stylesheet].join();
  return (
    <main class="dev">
      <header class="dev-top">
        <img src={logo} alt="" />
        <h1>{title ?? "toadstool dev"}</h1>
        {table && <code>{table.rules}</code>}
        {table && <code>{table.new ? `seed ${table.new.seed}` : "from a log"}</code>}
        <Status shown={shown} />
        <button
          type="button"
          class="dev-button"
          title="As if you had saved"
          onClick={() => client.run({ do: "reload" })}
        >
          <Glyph name="rewind" /> Reload
        </button>
        {game && (
          <button type="button" class="dev-button" onClick={() => setStarting(true)}>
            <Glyph name="plus" /> New game
          </button>
        )}
        <label class="dev-button">
          <Glyph name="download" /> Open a log
          <input type="file" class="sr-only" onChange={({ currentTarget }) => openChosen(currentTarget)} />
        </label>
        {moment && (
          <CopyButton class="dev-button strong" text={moment.test}>
            Copy as test
          </CopyButton>
        )}
      </header>
      {table && <Toolbar table={table} size={hasBoard ? size : null} onSize={setSize} />}
      <Problems shown={shown} />
      {moment && (
        <Panes
          panes={moment.panes}
          boardKey={hasBoard ? boardKey : null}
          {...{ size, bots }}
          onBots={setBots}
        />
      )}
      {table && (
        <div class="dev-dock">
          <Timeline shown={shown} table={table} />
          {moment && <Inspector moment={moment} />}
          {moment && <Composer key={table.rules} actions={table.actions} moment={moment} />}
        </div>
      )}
      {refusal && (
        <div class="alert bad toast" role="alert">
          {refusal}
          <button
            type="button"
            class="button quiet round small"
            aria-label="Dismiss"
            onClick={() => client.refusal.set(null)}
          >
            <Glyph name="close" />
          </button>
        </div>
      )}
      {starting && game && (
        <NewGameDialog game={game} last={table?.new ?? null} onClose={() => setStarting(false)} />
      )}
      {dropping && <div class="dev-drop">Drop a log or a saved replay to open it</div>}
    </main>
  );
}

function Status({ shown }: { shown: Shown }) {
  const connected = useStore(client.connected);
  const slow = useLasting(useStore(client.pending) > 0);
  const table = shown.picture?.table;
  const cases: [unknown, string, string][] = [
    [!connected, "bad", "The server has stopped"],
    [shown.reloading, "info", "Replaying…"],
    [slow, "info", "Working…"],
    [shown.crash ?? table?.failure, "bad", "Replay stopped"],
    [table?.changed, "", "Replayed, with differences"],
    [shown.saves > 0 || !table?.new, "good", "Replayed, with no difference"],
    [true, "good", "Watching your files"],
  ];
  const [, tone, words] = cases.find(([holds]) => holds)!;
  return (
    <div class="dev-status" role="status">
      <span class={`tag ${tone}`}>
        <span class="pulse" /> {words}
      </span>
    </div>
  );
}

/** True once `holds` has been true for a moment, so that a quick command does not make the page flicker. */
function useLasting(holds: boolean): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = holds ? setTimeout(() => setLasted(true), 300) : undefined;
    return () => clearTimeout(timer);
  }, [holds]);
  return holds && lasted;
}

function openChosen(input: HTMLInputElement): void {
  const file = input.files?.[0];
  if (file) client.openLog(file);
  input.value = "";
}

/** Whether a file is being dragged over the page. */
function useDroppedLogs(): boolean {
  const dropping = useStore(client.dropping);
  useEffect(() => {
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? client.dropping.set(false));
    addEventListener("drop", (event) => {
      client.dropping.set(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      client.openLog(file);
    });
  }, []);
  return dropping;
}

function useArrowKeys(): void {
  useEffect(() => {
    addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const table = client.shown.value?.picture?.table;
      const isTaken = altKey || metaKey || (target as Element).closest("input, textarea, select, dialog");
      if (by && table && !isTaken && !client.pending.value) {
        void client.run({ do: "go", step: Math.max(0, table.cursor + by) });
      }
    });
  }, []);
}

/** The seats that are ticked play by themselves, but only at the end of a branch, where they overwrite nothing. */
function useBots(seats: number[], shown: Shown | null): void {
  const table = shown?.picture?.table;
  const mayPlay = table && table.cursor === table.length - 1 && !table.failure && !shown.crash;
  useEffect(() => {
    if (!mayPlay || seats.length === 0) return;
    const timer = setInterval(async () => {
      if (client.pending.value) return;
      clearInterval(timer);
      await client.send({ do: "bots", seats });
    }, BOT_PAUSE_MS);
    return () => clearInterval(timer);
  }, [seats, mayPlay, shown?.branch, shown?.saves, table?.length]);
}
