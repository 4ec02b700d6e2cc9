// The pictures that a critter's card may name. The classic pack's come with the code.
import ant from "icon:ant?file";
import badger from "icon:badger?file";
import bat from "icon:bat?file";
import bear from "icon:bear";
import beaver from "icon:beaver";
import beetle from "icon:beetle?file";
import bison from "icon:bison?file";
import boar from "icon:boar?file";
import butterfly from "icon:butterfly?file";
import cat from "icon:cat?file";
import chipmunk from "icon:chipmunk?file";
import crab from "icon:crab?file";
import cricket from "icon:cricket?file";
import crocodile from "icon:crocodile";
import deer from "icon:deer?file";
import dog from "icon:dog?file";
import duck from "icon:duck?file";
import eagle from "icon:eagle?file";
import elephant from "icon:elephant?file";
import ewe from "icon:ewe";
import flamingo from "icon:flamingo?file";
import fox from "icon:fox?file";
import frog from "icon:frog";
import goat from "icon:goat?file";
import goose from "icon:goose";
import gorilla from "icon:gorilla?file";
import hedgehog from "icon:hedgehog?file";
import honeybee from "icon:honeybee?file";
import kangaroo from "icon:kangaroo?file";
import koala from "icon:koala?file";
import ladyBeetle from "icon:lady-beetle?file";
import lizard from "icon:lizard?file";
import llama from "icon:llama?file";
import monkey from "icon:monkey?file";
import moose from "icon:moose?file";
import mouse from "icon:mouse?file";
import otter from "icon:otter?file";
import owl from "icon:owl?file";
import panda from "icon:panda?file";
import parrot from "icon:parrot?file";
import peacock from "icon:peacock?file";
import penguin from "icon:penguin";
import rabbit from "icon:rabbit?file";
import raccoon from "icon:raccoon?file";
import rhinoceros from "icon:rhinoceros";
import skunk from "icon:skunk?file";
import sloth from "icon:sloth?file";
import snail from "icon:snail?file";
import turtle from "icon:turtle?file";
import wolf from "icon:wolf?file";

export const PORTRAITS = new Map(
  Object.entries({
    ant,
    badger,
    bat,
    bear,
    beaver,
    beetle,
    bison,
    boar,
    butterfly,
    cat,
    chipmunk,
    crab,
    cricket,
    crocodile,
    deer,
    dog,
    duck,
    eagle,
    elephant,
    ewe,
    flamingo,
    fox,
    frog,
    goat,
    goose,
    gorilla,
    hedgehog,
    honeybee,
    kangaroo,
    koala,
    "lady-beetle": ladyBeetle,
    lizard,
    llama,
    monkey,
    moose,
    mouse,
    otter,
    owl,
    panda,
    parrot,
    peacock,
    penguin,
    rabbit,
    raccoon,
    rhinoceros,
    skunk,
    sloth,
    snail,
    turtle,
    wolf,
  }),
);
