import { useNextLesson, useRun } from "./progress";

export function TrailRecord() {
  const { done, total } = useNextLesson();
  const run = useRun().data;
  return (
    <>
      {total > 0 && (
        <p>
          <a href="/trail">The trail</a>: <b>{done}</b> of {total} lessons
        </p>
      )}
      {run && (
        <p>
          <a href="/run">Endgame run</a>: <b>{run.solved}</b> in a row (best {run.best})
        </p>
      )}
    </>
  );
}
