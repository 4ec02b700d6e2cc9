// Loaded before the first paint, so that a chosen theme never flashes the other one.
import { recall } from "./sdk/lib/preferences";

document.documentElement.dataset.theme = recall("theme") ?? "auto";
