import { useState } from "preact/hooks";
import { api, counted, Refusal, useTask, type Wire } from "../../sdk";

type Checked = Wire["SpilledCheckedPuzzle"];

export function Upload({ limit, begin }: { limit: number; begin(options: object): void }) {
  const [checked, setChecked] = useState<(Checked & { name: string }) | null>(null);
  const task = useTask();
  const most = `${Math.floor(limit / 1024)} KiB`;

  async function check(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    await task.run(async () => {
      setChecked(null);
      if (file.size > limit)
        throw new Error(`${file.name} is too large. A puzzle file can be at most ${most}.`);
      // The bytes go as they are: the server knows the encodings that editors save in.
      setChecked({ ...(await api.post<Checked>("spilled/puzzles/check", file)), name: file.name });
    });
    // So that the same file can be chosen again once it is mended.
    input.value = "";
  }

  return (
    <>
      <label class="field">
        <span>
          Or a puzzle file <small>(JSON, up to {most})</small>
        </span>
        <input type="file" class="sp-file" onChange={(event) => check(event.currentTarget)} />
      </label>
      <p class="small muted">
        To write your own, edit{" "}
        <a href="/static/spilled/example-puzzle.json" download>
          this example
        </a>{" "}
        in any text editor.
      </p>
      <Refusal>{task.error}</Refusal>
      <div role="status">
        {task.busy && <p class="muted">Checking the puzzle…</p>}
        {checked && (
          <div class={`sp-checked alert ${checked.winnable ? "good" : ""}`}>
            <p>
              {checked.winnable
                ? `${checked.name} is ${checked.difficulty}, with ${counted(checked.winning_lines, "winning line")}.`
                : `${checked.name} cannot be won: no line of moves clears it.`}
            </p>
            <button type="button" class="button small" onClick={() => begin({ puzzle: checked.puzzle })}>
              {checked.winnable ? "Play this file" : "Play it anyway"}
            </button>
          </div>
        )}
      </div>
    </>
  );
}
