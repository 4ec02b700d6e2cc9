// Turns a Preact component into the `Mount` function that the contract asks for.
import { render, type ComponentType } from "preact";
import type { Lifetime, Mount, Scene, Starter, Tools, View } from "./contract";
import { Lazy, type Load } from "./ui/Lazy";
import { ErrorBoundary } from "./ui/states";

/** The component gets the tools and the latest props together. */
export function mountable<Props, Given extends Lifetime = Lifetime>(
  Component: ComponentType<Props & NoInfer<Given>>,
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

/** For a card, a record or a page: a module's default export, which is fetched when it is first drawn. */
export const mountableOnDemand = (load: Load<Starter>) =>
  mountable<Starter>((props) => <Lazy load={load} props={props} />);

/** A board's scene and tools. The view is called `state`, as it is in the API. */
export type BoardProps<State extends View = View> = Omit<
  Scene<State> & Tools,
  "view" | "facts" | "signal"
> & {
  state: State;
};

export const mountableBoard = <State extends View>(Board: ComponentType<BoardProps<State>>) =>
  mountable<Scene<State>, Tools>(({ view, ...props }) => <Board {...props} state={view} />);
