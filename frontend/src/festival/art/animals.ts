import badger from "icon:badger";
import bear from "icon:bear";
import bird from "icon:bird";
import boar from "icon:boar";
import squirrel from "icon:chipmunk";
import deer from "icon:deer";
import fox from "icon:fox";
import frog from "icon:frog";
import hedgehog from "icon:hedgehog";
import mouse from "icon:mouse-face";
import owl from "icon:owl";
import paws from "icon:paw-prints";
import rabbit from "icon:rabbit-face";
import snail from "icon:snail";
import turtle from "icon:turtle";

const PICTURES = new Map(
  Object.entries({
    badger,
    bear,
    bird,
    boar,
    deer,
    fox,
    frog,
    hedgehog,
    mouse,
    owl,
    rabbit,
    snail,
    squirrel,
    turtle,
  }),
);

/** A log from another server may name a picture that this one lacks. */
export function animalPicture(picture: string): string {
  return PICTURES.get(picture) ?? paws;
}
