"""The secrets in links."""

import hmac
from base64 import urlsafe_b64encode
from hashlib import sha256
from secrets import token_urlsafe

_BYTES = 18


def new_secret() -> str:
    return token_urlsafe(_BYTES)


def hashed(secret: str) -> str:
    # A secret is 144 random bits, so it needs neither salt nor a slow hash.
    return sha256(secret.encode(errors="replace")).hexdigest()


def derived(secret: str, salt: str) -> str:
    made = hmac.digest(secret.encode(errors="replace"), salt.encode(errors="replace"), "sha256")
    return urlsafe_b64encode(made[:_BYTES]).decode()
