"""The routes about who is playing."""

from django.urls import path

from toadstool_games.rooms.api import devices, players

urlpatterns = [
    path("guests", players.Guests.as_view()),
    path("session", players.Session.as_view()),
    path("session/login", players.Login.as_view()),
    path("session/recover", players.Recover.as_view()),
    path("session/switch", devices.Switch.as_view()),
    path("session/forget", devices.Forget.as_view()),
    path("session/device", devices.Link.as_view()),
    path("session/device/knock", devices.KnockWithLink.as_view()),
    path("session/device/claim", devices.ClaimLink.as_view()),
    path("account", players.Account.as_view()),
    path("account/recovery-code", players.RecoveryCode.as_view()),
]
