// Turns a Preact component into the `Mount` function that the contract asks for.
import { render, type ComponentType } from "preact";
import type { Lifetime, Mount, Scene, Tools, View } from "./contract";
import { ErrorBoundary } from "./ui/states";

/** The component gets the tools and the latest props together. */
export function mountable<Props, Given extends Lifetime = Lifetime>(
  Component: ComponentType<Props & Given>,
): Mount<Props, Given> {
  return (element, tools) => {
    tools.signal.addEventListener("abort", () => render(null, element));
    return (props) =>
      render(
        <ErrorBoundary>
          <Component {...props} {...tools} />
        </ErrorBoundary>,
        element,
      );
  };
}

/** A board's scene and tools. The view is called `state`, as it is in the API. */
export type BoardProps<State extends View = View> = Omit<
  Scene<State> & Tools,
  "view" | "facts" | "signal"
> & {
  state: State;
};

export const mountableBoard = <State extends View>(Board: ComponentType<BoardProps<State>>) =>
  mountable<Scene<State>, Tools>(({ view, ...props }) => <Board {...props} state={view} />);
