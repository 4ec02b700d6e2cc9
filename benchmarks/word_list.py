"""How many real names the word list hides by mistake: `python -m benchmarks.word_list`.

The names are Faker's, from every locale that it has. Its surnames had no part in making ordinary_names.txt,
so theirs is the rate to expect of a name that nobody has thought of.
"""

import os
import pkgutil
import time
from importlib import import_module

import django
from faker.providers import person


def names(kind: str) -> list[str]:
    locales = (module.name for module in pkgutil.iter_modules(person.__path__))
    providers = (import_module(f"{person.__name__}.{locale}").Provider for locale in locales)
    lists = (
        getattr(provider, f"{kind}_names{sex}", ())
        for provider in providers
        for sex in ("", "_female", "_male")
    )
    return sorted({name for each in lists if not isinstance(each, property) for name in each})


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "toadstool_config.settings")
    django.setup()
    from toadstool_games.rooms.reading.word_list import WordList

    words = WordList()
    for kind in ("first", "last"):
        tried, began = names(kind), time.process_time()
        hidden = [name for name in tried if words.hides(name)]
        each = (time.process_time() - began) / len(tried) * 1000
        print(
            f"{kind} names: {len(hidden)} of {len(tried):,} hidden ({len(hidden) / len(tried):.2%}),", end=" "
        )
        print(f"{each:.2f} ms of CPU each\n  {' '.join(hidden)}")


if __name__ == "__main__":
    main()
