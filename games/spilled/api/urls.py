from django.urls import path

from toadstool_games.spilled.api import challenging, routes, trail

urlpatterns = [
    path("cards", routes.CardsView.as_view()),
    path("puzzles", routes.PuzzlesView.as_view()),
    path("puzzles/check", routes.CheckView.as_view()),
    path("daily", routes.DailyView.as_view()),
    path("daily/archive", routes.ArchiveView.as_view()),
    path("daily/crowd", routes.CrowdView.as_view()),
    path("challenges", challenging.MyChallengesView.as_view()),
    path("challenges/<str:code>", challenging.ChallengeView.as_view()),
    path("record", routes.RecordView.as_view()),
    path("tutorial", routes.TutorialView.as_view()),
    path("lessons", trail.LessonsView.as_view()),
    path("lessons/<slug:slug>", trail.LessonView.as_view()),
    path("run", trail.RunView.as_view()),
    path("rooms/<str:room_id>/previews", routes.PreviewsView.as_view()),
    path("rooms/<str:room_id>/meter", routes.MeterView.as_view()),
    path("rooms/<str:room_id>/postmortem", routes.PostMortemView.as_view()),
    path("rooms/<str:room_id>/challenges", challenging.RoomChallengesView.as_view()),
]
