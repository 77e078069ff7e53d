"""The pages that sign up, log in, log out, reset a password and confirm an address."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from solitaire_site.accounts import credentials, email, lifecycle, recovery
from solitaire_site.accounts.models import Player
from solitaire_site.accounts.pages import forms
from solitaire_site.accounts.pages.base import FormPage
from solitaire_site.accounts.refusals import BadLink, WrongCredentials
from solitaire_site.accounts.sessions import begin_session, player_of


class LoginPage(FormPage):
    def admit(self, player: Player) -> None:
        lifecycle.merge_guest(self.visitor, player)
        begin_session(self.request, player)

    def reset(self, player: Player, password: str) -> HttpResponse:
        code = credentials.change_password(player, password)
        self.admit(player)
        return self.show_code(code, "Your password is changed, and you are logged in.")


class SignUp(LoginPage):
    page, form_class = "sign_up", forms.SignUpForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.visitor and not self.visitor.is_guest:
            return redirect("account")
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.visitor.name} if self.visitor else {}

    def act(self, **fields: Any) -> HttpResponse:
        credentials.SIGN_UPS.spend_by_address(self.request)
        player, code = credentials.sign_up(self.visitor, fields["name"], fields["new_password"])
        self.admit(player)
        if code:
            return self.show_code(code, "Your account is ready.")
        return self.done("Your account is ready. Your recovery code still works.")


class LogIn(LoginPage):
    page, form_class = "log_in", forms.LoginForm

    def act(self, **fields: Any) -> HttpResponse:
        credentials.LOGINS.spend_by_address(self.request)
        self.admit(credentials.account_for(fields["name"], fields["password"]))
        return self.done("Welcome back.", "you")


class Recover(LoginPage):
    page, form_class = "recover", forms.RecoveryForm

    def act(self, **fields: Any) -> HttpResponse:
        credentials.RECOVERIES.spend_by_address(self.request)
        self.admit(recovery.owner_of(fields["code"]))
        return self.done("Welcome back. Your games are all here.", "you")


class ResetByCode(LoginPage):
    page, form_class = "forgotten", forms.RecoveryResetForm

    def act(self, **fields: Any) -> HttpResponse:
        credentials.RECOVERIES.spend_by_address(self.request)
        player = recovery.owner_of(fields["code"])
        if player.is_guest:
            raise WrongCredentials(
                "That is a guest’s code, so there is no password. Log in with the code alone."
            )
        return self.reset(player, fields["new_password"])


class AskForReset(FormPage):
    page, form_class = "ask_for_reset", forms.AddressForm

    def act(self, **fields: Any) -> HttpResponse:
        email.send_reset_link(self.request, fields["email"])
        return self.done(
            "If an account has confirmed that address, a link is on its way.", "log_in"
        )


class ResetByLink(LoginPage):
    page, form_class = "reset", forms.ResetForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        try:
            kwargs["account"] = email.player_to_reset(self.kwargs["key"])
        except BadLink as refusal:
            kwargs["problem"] = refusal
        return super().get_context_data(**kwargs)

    def act(self, **fields: Any) -> HttpResponse:
        credentials.LOGINS.spend_by_address(self.request)
        return self.reset(email.player_to_reset(self.kwargs["key"]), fields["new_password"])


class ConfirmEmail(FormPage):
    """Confirms an address. It takes a press, because mail scanners open links."""

    page, form_class = "confirm_email", forms.Form

    def act(self, **fields: Any) -> HttpResponse:
        email.confirm_address(self.kwargs["key"])
        return self.done("Your email address is confirmed.")


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player and player.is_guest and not player.recovery_digest:
        messages.error(
            request, "Get a recovery code or sign up first, or your games would be lost."
        )
    else:
        logout(request)
        messages.success(request, "You are logged out.")
    return redirect("account")
