import type { ComponentChildren, ComponentType } from "preact";
import { useLoad } from "../lib/async";
import { Loading, MissingCode } from "./states";

export type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

interface LazyProps<Props> {
  load: Load<Props>;
  props: Props;
  meanwhile?: ComponentChildren;
}

/** Fetches a component's code when it is first drawn. */
export function Lazy<Props extends object>({ load, props, meanwhile = <Loading /> }: LazyProps<Props>) {
  const { data, error } = useLoad("page", load);
  if (error) return <MissingCode />;
  return data ? <data.default {...props} /> : <>{meanwhile}</>;
}

/** A dialog passes null for `meanwhile`, so that the page does not jump while it loads. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile?: ComponentChildren,
) {
  return (props: Props) => (
    <Lazy load={async () => ({ default: await load() })} props={props} meanwhile={meanwhile} />
  );
}
