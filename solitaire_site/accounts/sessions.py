"""Browsers' sessions. A player's lasts a year from their last visit."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias, cast

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, login
from django.contrib.auth.middleware import AuthenticationMiddleware, get_user
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from games.plumbing.prepared_sql import PreparedSelect
from solitaire_site.accounts.models import Player, Session

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

_SESSION = PreparedSelect(lambda key: Session.objects.filter(pk=key).select_related("player"), str)


class Authentication(AuthenticationMiddleware):
    """Sets `request.user` from the session's own query. Django handles any session in doubt."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        session = cast(SessionStore, request.session)
        user = SimpleLazyObject(lambda: session.proven_player() or get_user(request))
        request.user = cast(Player, user)


class SessionStore(db.SessionStore):
    #: Whoever was read along with the session.
    _player: Player | None = None

    def proven_player(self) -> Player | None:
        """Its player, if they are active and have the password that they logged in with."""
        claimed, proof = self.get(SESSION_KEY), self.get(HASH_SESSION_KEY, "")
        player = self._player
        if player is None or not player.is_active or claimed != str(player.pk):
            return None
        return player if constant_time_compare(proof, player.get_session_auth_hash()) else None

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return dict(json.loads(_verified_contents(session_data)))

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        # Postgres cannot even look for a NUL, and a cookie can spell one.
        session = _SESSION.first(key) if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            self._player = session.player
            return session
        self._session_key = None
        return None

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        session = cast(Session, super().create_model_instance(data))
        session.player_id = data.get(SESSION_KEY)
        return session


@lru_cache(maxsize=4096)
def _verified_contents(session_data: bytes | str) -> str:
    """A session's contents as JSON, if we signed them. Cached, as each move sends them again."""
    return json.dumps(db.SessionStore.decode(SessionStore(), session_data))


def player_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def begin_session(request: HttpRequest, player: Player) -> None:
    """Logs in under a new key, so that a copy of a guest's cookie never becomes an account's."""
    request.session.flush()
    login(request, player)


def renew_session(get_response: Handler) -> Handler:
    """Middleware that extends a session once a day, on a request that looked at it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.now().date().isoformat()
        if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware
