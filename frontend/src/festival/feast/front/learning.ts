// Whether this browser's player has been shown round a feast.
import { recall, remember } from "../../../sdk";

const KEY = "feast.learnt";

export const hasLearnt = () => recall(KEY) !== null;

export const markLearnt = () => remember(KEY, "yes");
