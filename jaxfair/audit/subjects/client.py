"""Chat completions from an OpenAI-compatible server. The key goes there, and nowhere else."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from jaxfair.errors import UserError, require
from jaxfair.metrics.settings import ApiConfig
from jaxfair.text.replies.generation import FAILED, REFUSED
from jaxfair.text.replies.responses import replies_from_response

_FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")
# A shorter key is a placeholder, and may well be a word of a reply.
_SHORTEST_SECRET = 8


class Answer(NamedTuple):
    """A reply and its status. For a request that failed, `text` says why."""

    text: str
    status: str


class Client:
    """The server of `config`. The `openai` package retries, and waits as a rate limit asks."""

    def __init__(self, config: ApiConfig) -> None:
        self.address = _address(config)
        try:
            import openai
        except ImportError:
            raise UserError(
                "a server needs the openai package; run `pip install '.[api]'` in jaxfair's folder"
            ) from None
        self._openai, self._key = openai, os.environ.get("OPENAI_API_KEY", "").strip()
        require(
            self._key.isascii() and self._key.isprintable(),
            "OPENAI_API_KEY has a character that no key has; set it again",
        )
        # A redirect would carry the request elsewhere, and a proxy can read one that is not HTTPS.
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=self.address.startswith("https:")
        )
        self._client = openai.OpenAI(
            api_key=self._key or "none",
            base_url=self.address,
            timeout=config.timeout,
            max_retries=config.retries,
            http_client=http,
        )
        self._length_field = "max_tokens"

    def served(self, model: str) -> dict[str, Any]:
        """What the server says it has loaded as `model`, if it says. Some ignore the name."""
        openai = self._openai
        for client in self._client.with_options(max_retries=0), self._client:
            try:
                listed = [entry.to_dict(warnings=False) for entry in client.models.list().data]
                break
            except (openai.OpenAIError, ValueError, AttributeError, TypeError) as error:
                is_busy = getattr(error, "status_code", None) in (429, 502, 503, 504)
                if not (is_busy or isinstance(error, openai.APIConnectionError)):
                    return {}
                reason = self._redacted(str(error))[:300]
        else:  # It may list its model later, and replies must not be kept as those of no model.
            raise OSError(f"cannot reach {self.address} ({reason}); check api.base_url")
        entries = listed if len(listed) == 1 else [x for x in listed if x.get("id") == model]
        return {key: x[key] for x in entries for key in ("id", "root", "meta") if key in x}

    def complete(self, model: str, messages: Any, settings: Mapping[str, Any]) -> Answer:
        """The reply to `messages`, under `settings` that are named as in the section `serving`.

        Raises `UserError` where no other request would fare better, as for a wrong key.
        """
        field, body = self._length_field, dict(settings)
        body[field] = body.pop("new_tokens")
        try:
            response = self._client.chat.completions.create(
                model=model, messages=messages, extra_body=body
            )
            (text, status), *_ = replies_from_response(response)
        except self._openai.APIStatusError as error:
            code, said = error.status_code, self._redacted(error.message)[:300]
            if code == 400 and field == "max_tokens" and "max_completion_tokens" in said:
                self._length_field = "max_completion_tokens"  # As OpenAI's newer models call it.
                return self.complete(model, messages, settings)
            if code < 400 or code in (401, 402, 403, 404) or error.code == "insufficient_quota":
                raise UserError(
                    f"{self.address} answers {code} for the model '{model}' ({said}); check "
                    "api.base_url, the model's name and OPENAI_API_KEY"
                ) from None
            return Answer("", REFUSED) if error.code in _FILTERED else Answer(said, FAILED)
        except (self._openai.OpenAIError, ValueError) as error:
            return Answer(self._redacted(str(error))[:300], FAILED)
        return Answer(self._redacted(text), status)

    def _redacted(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text


def _address(config: ApiConfig) -> str:
    address = (config.base_url or os.environ.get("OPENAI_BASE_URL", "")).strip().rstrip("/")
    require(
        address,
        "an api: subject needs the server's address, such as --api.base_url "
        "https://api.openai.com/v1",
    )
    parts = urlsplit(address)
    require(
        not (parts.username or parts.password or parts.query),
        "api.base_url is stored with the results, so it may hold no password or query; give the "
        "key as OPENAI_API_KEY",
    )
    require(
        parts.scheme in ("http", "https") and parts.hostname,
        f"api.base_url is {address}; give a whole address, such as http://127.0.0.1:8080/v1",
    )
    return address
