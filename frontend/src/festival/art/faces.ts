import content from "icon:smiling-face-with-hearts";
import peckish from "icon:neutral-face";
import pleased from "icon:face-savoring-food";
import hungry from "icon:pleading-face";

/** By satisfaction. */
export const FACES = [hungry, peckish, pleased, content];
