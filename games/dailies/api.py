"""The routes that list the games and a date's dailies."""

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.dailies import dailies
from games.dailies.serializers import DailySerializer, GameSerializer
from games.rules.catalogue import GAMES


class GamesView(APIView):
    authentication_classes = []

    @extend_schema(summary="List the games", responses=GameSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(GameSerializer(list(GAMES.values()), many=True).data)


class DailiesView(APIView):
    authentication_classes = []

    @extend_schema(
        summary="List a date's dailies",
        parameters=[
            OpenApiParameter("date", OpenApiTypes.DATE, description="Default: today, UTC.")
        ],
        responses=DailySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Empty for a date that has not opened."""
        date = dailies.date_or_today(request.query_params.get("date"))
        return Response(DailySerializer(dailies.opened_on(date), many=True).data)


urlpatterns = [
    path("games/", GamesView.as_view()),
    path("dailies/", DailiesView.as_view()),
]
