"""A guide for a newcomer. It reads their own view, so it can tell them only what they could work out."""

from toadstool_festival.feast import bot
from toadstool_festival.feast.actions import Choose
from toadstool_festival.feast.board import Diner
from toadstool_festival.feast.views import Advice, FeastView, SpotView


def advise(view: FeastView) -> Advice:
    job = bot.job(view)
    choice = Choose.of(view.round, job.choice)
    if job.guest is None:
        return Advice(choice, "There is nothing useful to fetch just now. Rest.")
    guest = view.guests[job.guest]
    if choice.spot is not None:
        return Advice(choice, _why_forage(view.spots[choice.spot], guest))
    if choice.kind == "rest":
        return Advice(choice, f"Keep your basket for {guest.name}, who comes in round {guest.arrives}. Rest.")
    return Advice(choice, f"{guest.name} wants what you have, until round {guest.last_round}. Serve them.")


def _why_forage(spot: SpotView, guest: Diner) -> str:
    wanted = guest.wants.of(spot.crop)
    food = spot.crop if wanted > 1 else {"mushrooms": "mushroom", "berries": "berry"}[spot.crop]
    who = f"{guest.name} comes in round {guest.arrives} and" if guest.status == "coming" else guest.name
    stock = f"has {spot.left[0]} left" if len(spot.left) == 1 else "is worth a try"
    if spot.poisonous is False:
        safety = ", and is not poisonous" if spot.crop == "mushrooms" else ""
    else:
        safety = f", and poison cannot hurt {guest.name}" if guest.resistant else ", though it is a risk"
    return f"{who} wants {wanted} {food}. By your clues the {spot.name} {stock}{safety}. Forage there."
