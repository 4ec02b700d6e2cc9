import type { ComponentType } from "preact";
import { useLoad } from "../lib/async";
import { Loading, MissingCode } from "./states";

export type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

/** Fetches a component's code when it is first drawn. */
export function Lazy<Props extends object>({ load, props }: { load: Load<Props>; props: Props }) {
  const { data, error } = useLoad("page", load);
  if (error) return <MissingCode />;
  return data ? <data.default {...props} /> : <Loading />;
}

export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  return (props: Props) => <Lazy load={async () => ({ default: await load() })} props={props} />;
}
