// Parts of both boards' endings, which nobody should wait for as a game begins.
import { onDemand } from "../../sdk";

export const Friends = onDemand(async () => (await import("../friends/Friends")).Friends);
export const LessonEnding = onDemand(async () => (await import("../trail/LessonEnding")).LessonEnding);
