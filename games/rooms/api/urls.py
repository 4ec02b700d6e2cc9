from django.urls import include, path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from toadstool_games.rooms import registry
from toadstool_games.rooms.api import (
    audience,
    company,
    offer,
    play,
    queueing,
    receipts,
    replays,
    safety,
    teams,
)

_room = [
    path("actions", play.Actions.as_view()),
    path("moves", play.Moves.as_view()),
    path("forks", play.Forks.as_view()),
    path("rematch", play.Rematch.as_view()),
    path("follow", play.Follow.as_view()),
    path("standing", play.Standing.as_view()),
    path("join", company.Join.as_view()),
    path("knock", company.Knock.as_view()),
    path("invite", company.Invite.as_view()),
    path("invite.svg", company.InviteCode.as_view()),
    path("open", company.Open.as_view()),
    path("listed", safety.Listed.as_view()),
    path("reports", safety.Reports.as_view()),
    path("bots", company.Bots.as_view()),
    path("chat", company.Chat.as_view()),
    path("reactions", audience.Reactions.as_view()),
    path("crowd", audience.Crowd.as_view()),
    path("votes", audience.Votes.as_view()),
    path("watch.svg", audience.WatchCode.as_view()),
    path("log", replays.Log.as_view()),
    path("reel", replays.Reel.as_view()),
    path("audit", replays.RoomAudit.as_view()),
    path("receipt", receipts.RoomReceipt.as_view()),
    path("replay.html", replays.ReplayFile.as_view()),
]

_team = [
    path("rooms", teams.Games.as_view()),
    path("leave", teams.Leave.as_view()),
    path("claim", teams.Claim.as_view()),
    path("members/<int:member>/seat", teams.GiveSeat.as_view()),
    path("members/<int:member>/bench", teams.SitOut.as_view()),
    path("members/<int:member>/remove", teams.Remove.as_view()),
]

urlpatterns = [
    path("", include("toadstool_games.rooms.api.player_urls")),
    path("me/rooms", play.MyRooms.as_view()),
    path("me/teams", teams.MyTeams.as_view()),
    path("games", offer.Games.as_view()),
    path("featured", play.Featured.as_view()),
    path("audits", replays.Audits.as_view()),
    path("keys", receipts.Keys.as_view()),
    path("receipts", receipts.Receipts.as_view()),
    path("queue", queueing.Queue.as_view()),
    path("rooms", play.Rooms.as_view()),
    path("rooms/<str:room_id>", play.OneRoom.as_view()),
    path("rooms/<str:room_id>/", include(_room)),
    path("teams/<str:team_id>", teams.OneTeam.as_view()),
    path("teams/<str:team_id>/", include(_team)),
    path("schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs", TemplateView.as_view(template_name="rooms/api_docs.html")),
    *(path(f"{game.name}/", include(game.urls)) for game in registry.games() if game.urls),
]
