"""The games on offer, as a browser or a program is told of them."""

from django.templatetags.static import static

from toadstool_games.rooms import registry, wire


def offered() -> list[wire.InstalledGame]:
    return [
        wire.InstalledGame(
            name=game.name,
            title=game.title,
            description=game.description,
            board=game.board and static(game.board),
            stylesheet=game.stylesheet and static(game.stylesheet),
            picture=game.picture and static(game.picture),
        )
        for game in registry.games()
    ]
