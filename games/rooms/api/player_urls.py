from django.urls import path

from games.rooms.api import players

urlpatterns = [
    path("guests", players.Guests.as_view()),
    path("session", players.Session.as_view()),
    path("session/login", players.Login.as_view()),
    path("session/recover", players.Recover.as_view()),
    path("account", players.Account.as_view()),
    path("account/recovery-code", players.RecoveryCode.as_view()),
]
