import { useTitle } from "../../sdk/lib/navigation";
import { capitalised } from "../../sdk/lib/words";
import { Loading, MissingCode } from "../../sdk/ui/states";
import type { Game } from "../lib/catalogue";
import { FrontPart } from "./FrontPart";
import { useFront } from "./load";

export function GamePage({ game, name, label }: Game["pages"][number] & { game: Game }) {
  useTitle(label ?? capitalised(name));
  const front = useFront(game);
  if (!front) return <Loading />;
  const mount = front.module.pages?.[name];
  return mount ? <FrontPart front={front} mount={mount} /> : <MissingCode />;
}
