"""Passkeys, by py_webauthn. It takes a tenth of a second to import, so that waits for the first."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms.settings import handle_of
from bowers.hosts.server.addresses import Site
from bowers.hosts.server.storage.database import Database
from bowers.hosts.server.storage.keys import SqlKeys
from bowers.hosts.server.storage.people import SqlPeople

_SECONDS = 300
_ANYONE = "anyone"


class WebAuthnPasskeys:
    """The application's `Passkeys`."""

    def __init__(self, store: SqlPeople, database: Database, site: Site) -> None:
        self._store, self._site = store, site
        self._challenges = SqlKeys(
            database, "passkey", _SECONDS, "That took too long. Try the passkey again."
        )

    def _party(self, host: str) -> tuple[str, str]:
        """The name that a passkey belongs to, and the origin that may use it."""
        is_local = urlsplit(f"//{host}").hostname == "localhost"
        origin = f"http://{host}" if is_local else self._site.public or ""
        if not (is_local or origin.startswith("https://")):
            raise Refusal("conflict", "Passkeys need HTTPS, and the server's --url.")
        return urlsplit(origin).hostname or "", origin

    async def creation_options(self, host: str, person: str, name: str) -> dict[str, Any]:
        import webauthn
        from webauthn.helpers import structs

        known = [webauthn.base64url_to_bytes(each["id"]) for each in await self._store.passkeys(person)]
        options = webauthn.generate_registration_options(
            rp_id=self._party(host)[0],
            rp_name="Bowers",
            user_name=name or "Bowers player",
            user_id=handle_of(person).encode(),
            challenge=(await self._challenges.make(person)).encode(),
            exclude_credentials=[structs.PublicKeyCredentialDescriptor(id=each) for each in known],
            # So that a new device can offer it without being told who is there.
            authenticator_selection=structs.AuthenticatorSelectionCriteria(
                resident_key=structs.ResidentKeyRequirement.REQUIRED
            ),
        )
        return dict(json.loads(webauthn.options_to_json(options)))

    async def add(self, host: str, person: str, credential: dict[str, Any], label: str) -> None:
        import webauthn
        from webauthn.helpers import bytes_to_base64url

        name, origin = self._party(host)
        with _as_refusals():
            verified = webauthn.verify_registration_response(
                credential=credential,
                expected_challenge=await self._challenge(credential, person),
                expected_rp_id=name,
                expected_origin=origin,
            )
        id = bytes_to_base64url(verified.credential_id)
        await self._store.add_passkey(id, person, verified.credential_public_key, verified.sign_count, label)

    async def request_options(self, host: str) -> dict[str, Any]:
        import webauthn

        options = webauthn.generate_authentication_options(
            rp_id=self._party(host)[0], challenge=(await self._challenges.make(_ANYONE)).encode()
        )
        return dict(json.loads(webauthn.options_to_json(options)))

    async def owner(self, host: str, credential: dict[str, Any]) -> str:
        import webauthn

        (name, origin), id = self._party(host), str(credential.get("id"))
        if (known := await self._store.passkey(id)) is None:
            raise Refusal("not_found", "This server does not know that passkey. It may have been removed.")
        person, public_key, uses = known
        with _as_refusals():
            verified = webauthn.verify_authentication_response(
                credential=credential,
                expected_challenge=await self._challenge(credential, _ANYONE),
                expected_rp_id=name,
                expected_origin=origin,
                credential_public_key=public_key,
                credential_current_sign_count=uses,
            )
        await self._store.note_use(id, verified.new_sign_count)
        return person

    async def _challenge(self, credential: dict[str, Any], owner: str) -> bytes:
        """The one that was signed, if it was given out for this. It is now used up."""
        from webauthn.helpers import base64url_to_bytes, parse_client_data_json

        challenge = parse_client_data_json(
            base64url_to_bytes(credential["response"]["clientDataJSON"])
        ).challenge
        async with self._challenges.using(challenge.decode()) as given_to:
            if given_to != owner:
                raise ValueError("another's challenge")
        return challenge


@contextmanager
def _as_refusals() -> Iterator[None]:
    from webauthn.helpers.exceptions import WebAuthnException

    try:
        yield
    except (WebAuthnException, ValueError, KeyError, TypeError):
        raise Refusal("bad_request", "That passkey's answer is not sound. Try again.") from None
