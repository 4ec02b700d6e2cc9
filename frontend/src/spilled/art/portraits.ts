// The pictures that a critter's card may name.
import ant from "icon:ant";
import badger from "icon:badger";
import bat from "icon:bat";
import bear from "icon:bear";
import beaver from "icon:beaver";
import beetle from "icon:beetle";
import bison from "icon:bison";
import boar from "icon:boar";
import butterfly from "icon:butterfly";
import cat from "icon:cat";
import chipmunk from "icon:chipmunk";
import crab from "icon:crab";
import cricket from "icon:cricket";
import crocodile from "icon:crocodile";
import deer from "icon:deer";
import dog from "icon:dog";
import duck from "icon:duck";
import eagle from "icon:eagle";
import elephant from "icon:elephant";
import ewe from "icon:ewe";
import flamingo from "icon:flamingo";
import fox from "icon:fox";
import frog from "icon:frog";
import goat from "icon:goat";
import goose from "icon:goose";
import gorilla from "icon:gorilla";
import hedgehog from "icon:hedgehog";
import honeybee from "icon:honeybee";
import kangaroo from "icon:kangaroo";
import koala from "icon:koala";
import ladyBeetle from "icon:lady-beetle";
import lizard from "icon:lizard";
import llama from "icon:llama";
import monkey from "icon:monkey";
import moose from "icon:moose";
import mouse from "icon:mouse";
import otter from "icon:otter";
import owl from "icon:owl";
import panda from "icon:panda";
import parrot from "icon:parrot";
import peacock from "icon:peacock";
import penguin from "icon:penguin";
import rabbit from "icon:rabbit";
import raccoon from "icon:raccoon";
import rhinoceros from "icon:rhinoceros";
import skunk from "icon:skunk";
import sloth from "icon:sloth";
import snail from "icon:snail";
import turtle from "icon:turtle";
import wolf from "icon:wolf";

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
