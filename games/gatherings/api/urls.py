from django.urls import include, path

from toadstool_games.gatherings import wire
from toadstool_games.gatherings.api import attending, auditing, hosting, reporting
from toadstool_games.rooms.api import schema

schema.publish("GatheringServerFrame", wire.GatheringServerFrame)

_one = [
    path("code.svg", attending.CodeImage.as_view()),
    path("leave", attending.Leave.as_view()),
    path("name", attending.OwnName.as_view()),
    path("pick", attending.Pick.as_view()),
    path("reports", reporting.Reports.as_view()),
    path("take-host", attending.TakeHost.as_view()),
    path("device", attending.Device.as_view()),
    path("device/claim", attending.ClaimDevice.as_view()),
    path("rounds", hosting.Rounds.as_view()),
    path("rounds/<int:number>", attending.OneRound.as_view()),
    path("rounds/<int:number>/end", hosting.EndRound.as_view()),
    path("rounds/<int:number>/clock", hosting.Clock.as_view()),
    path("rounds/<int:number>/pitfall", hosting.Pitfall.as_view()),
    path("desk", hosting.Desk.as_view()),
    path("playlist", hosting.Playlist.as_view()),
    path("seating", hosting.Seating.as_view()),
    path("lock", hosting.Lock.as_view()),
    path("newcomers", hosting.Newcomers.as_view()),
    path("class-list", hosting.ClassList.as_view()),
    path("code", hosting.Code.as_view()),
    path("close", hosting.Close.as_view()),
    path("members/<int:member>/name", hosting.Rename.as_view()),
    path("members/<int:member>/label", hosting.Label.as_view()),
    path("members/<int:member>/admit", hosting.Admit.as_view()),
    path("members/<int:member>/move", hosting.Move.as_view()),
    path("members/<int:member>/remove", hosting.Remove.as_view()),
    path("members/<int:member>/restore", hosting.Restore.as_view()),
    path("members/<int:member>/host", hosting.HandOver.as_view()),
    path("results.csv", hosting.Results.as_view()),
    path("archive.zip", hosting.Archive.as_view()),
]

urlpatterns = [
    path("gatherings", attending.Gatherings.as_view()),
    path("gatherings/audits", auditing.Audits.as_view()),
    path("gatherings/knock", attending.Knock.as_view()),
    path("gatherings/join", attending.Join.as_view()),
    path("gatherings/<str:gathering_id>", attending.One.as_view()),
    path("gatherings/<str:gathering_id>/", include(_one)),
]
