// The home page uses this, so it must stay light.
import { useEffect } from "preact/hooks";
import { api, enterRoom, useLoad, usePlayer, type Wire } from "../../sdk";

export type Trail = Wire["SpilledTrail"];
export type Lesson = Wire["SpilledTrailLesson"];
export type Run = Required<Wire["SpilledEndgameRun"]>;

/** Both resume the player's game if there is one, go to it, and reject with an ApiError. */
export const openLesson = (slug: string) => enterRoom(`spilled/lessons/${slug}`);
export const openRun = () => enterRoom("spilled/run");

export const useTrail = () => useOwn<Trail>("spilled/lessons");
export const useRun = () => useOwn<Run>("spilled/run");

/** The first lesson that the player has not won. It is null while loading, and once all are won. */
export function useNextLesson() {
  const { data } = useTrail();
  const lessons = data?.results ?? [];
  const index = lessons.findIndex(({ slug }) => slug === data?.next_lesson);
  const done = lessons.filter(({ stars }) => stars > 0).length;
  return { lesson: lessons[index] ?? null, number: index + 1, total: lessons.length, done };
}

/** Progress follows the account, and another tab may have moved it on. */
function useOwn<T>(path: string) {
  const player = usePlayer();
  const loaded = useLoad(`${path} ${player?.username ?? ""}`, (signal) => api.get<T>(path, signal));
  useEffect(() => {
    addEventListener("focus", loaded.reload);
    return () => removeEventListener("focus", loaded.reload);
  }, []);
  return loaded;
}
