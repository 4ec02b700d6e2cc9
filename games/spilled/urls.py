from django.urls import path

from games.spilled import views

urlpatterns = [
    path("cards", views.CardsView.as_view()),
    path("puzzles", views.PuzzlesView.as_view()),
    path("puzzles/check", views.CheckView.as_view()),
    path("daily", views.DailyView.as_view()),
    path("record", views.RecordView.as_view()),
    path("tutorial", views.TutorialView.as_view()),
    path("rooms/<str:room_id>/previews", views.PreviewsView.as_view()),
    path("rooms/<str:room_id>/postmortem", views.PostMortemView.as_view()),
]
