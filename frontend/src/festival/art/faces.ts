import content from "icon:smiling-face-with-hearts?inline";
import peckish from "icon:neutral-face?inline";
import pleased from "icon:face-savoring-food?inline";
import hungry from "icon:pleading-face?inline";

/** By satisfaction. Inline, so that a face changes without a flicker. */
export const FACES = [hungry, peckish, pleased, content];
