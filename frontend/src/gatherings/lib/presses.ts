import { isRepeat } from "../../sdk/lib/repeats";

/**
 * For a list that shifts under the pointer. The second click of a double click would land on whichever
 * button has moved there, so it is dropped. Use it as `onClickCapture`.
 */
export function singleClicksOnly(event: MouseEvent): void {
  if (isRepeat(event) && (event.target as Element).closest("button")) {
    event.stopPropagation();
    event.preventDefault();
  }
}
