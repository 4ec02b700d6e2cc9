import type { ComponentChildren } from "preact";
import type { Task } from "../lib/async";

interface Props {
  class: string;
  task: Task;
  work(): Promise<unknown>;
  children: ComponentChildren;
}

/** Runs `work` as a task. While that is busy the button is inert but not disabled, so it keeps the focus. */
export function TaskButton({ task, work, ...rest }: Props) {
  return <button type="button" aria-disabled={task.busy} onClick={() => task.run(work)} {...rest} />;
}
