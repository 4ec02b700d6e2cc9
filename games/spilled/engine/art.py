"""The pictures that a card may use. The rules never read them, so a log with any other name still replays."""

# Icon names in @iconify-json/fluent-emoji-flat.
CRITTER_ART = (
    "ant", "badger", "bat", "bear", "beaver", "beetle", "bison", "boar", "butterfly", "cat",
    "chipmunk", "crab", "cricket", "crocodile", "deer", "dog", "duck", "eagle", "elephant", "ewe",
    "flamingo", "fox", "frog", "goat", "goose", "gorilla", "hedgehog", "honeybee", "kangaroo", "koala",
    "lady-beetle", "lizard", "llama", "monkey", "moose", "mouse", "otter", "owl", "panda", "parrot",
    "peacock", "penguin", "rabbit", "raccoon", "rhinoceros", "skunk", "sloth", "snail", "turtle", "wolf",
)  # fmt: skip

AREA_ART = ("beach", "canyon", "jungle", "cave", "desert", "forest", "meadow", "mountain", "river", "swamp")
