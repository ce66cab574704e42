"""A profile made ready for a run: its format, its server and its client."""

import difflib
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from pytest_bfcl.core.digests import digest
from pytest_bfcl.core.errors import UsageError, unknown_name
from pytest_bfcl.core.files.userfiles import read_text
from pytest_bfcl.core.records import Json
from pytest_bfcl.core.spelling import setting
from pytest_bfcl.formats import ALL_FORMATS
from pytest_bfcl.formats.auto import AutoFormat
from pytest_bfcl.formats.base import Format
from pytest_bfcl.formats.chat_template import ChatTemplate
from pytest_bfcl.formats.codegeex4 import CodeGeeX4Format
from pytest_bfcl.formats.native import NativeFormat
from pytest_bfcl.formats.prompts import PromptStyle
from pytest_bfcl.formats.templated import TemplatedFormat
from pytest_bfcl.models.client import Client
from pytest_bfcl.models.profile import Profile, checked_url
from pytest_bfcl.models.profiles import list_profiles
from pytest_bfcl.models.providers import BUILT_IN, built_in_provider
from pytest_bfcl.models.providers.base import Provider
from pytest_bfcl.models.providers.batching import BatchProvider
from pytest_bfcl.models.providers.reference import REFERENCE_TEMPLATE, ReferenceProvider
from pytest_bfcl.models.templates import load_template, stored_template, template_to_store

_PROFILES_HINT = "`pytest --bfcl-list` shows the profiles."


def format_class(name: str, added: Mapping[str, type[Format]]) -> type[Format]:
    known = ALL_FORMATS | dict(added)
    if name not in known:
        raise UsageError(unknown_name("format", name, known))
    return known[name]


def _needs_template(profile: Profile, kind: type[Format], chat: bool, given: bool) -> bool:
    """Whether prompts are rendered here, with a chat template, for a completions endpoint."""
    always, never = issubclass(kind, TemplatedFormat), issubclass(kind, NativeFormat)
    if chat and always:
        raise UsageError(
            f"the {profile.format} format needs a completions endpoint, and {profile.name!r} uses "
            f"a chat endpoint. Use {setting('format', 'native')} or {setting('format', 'python')}."
        )
    completions = profile.endpoint == "completions"
    if completions and (never or chat):
        whose = "the native format" if never else f"the provider {profile.provider!r}"
        raise UsageError(f"{whose} has no use for `endpoint: completions`. Remove that line.")
    if chat or never:
        return False
    own_template = given or bool(profile.chat_template or profile.tokenizer)
    return always or own_template or (completions and not issubclass(kind, CodeGeeX4Format))


class Model:
    """`formats` and `providers` are those that hooks add. `serve` forces a launch.

    `provider` and `template` are objects to use in place of those that the profile names.
    """

    def __init__(
        self,
        profile: Profile,
        formats: Mapping[str, type[Format]] | None = None,
        providers: Mapping[str, type[Provider]] | None = None,
        serve: bool = False,
        provider: Provider | None = None,
        template: ChatTemplate | None = None,
    ) -> None:
        if not profile.model:
            raise UsageError(
                f"{profile.name!r} names a service, and no model of it. Pass "
                f"{setting('served_name', 'MODEL')}, or write a profile with "
                f"`extends: {profile.name}`."
            )
        providers = {profile.provider: type(provider)} if provider else providers or {}
        self._instance, self._template = provider, template
        if profile.provider not in (*BUILT_IN, *providers):
            raise UsageError(unknown_name("provider", profile.provider, [*BUILT_IN, *providers]))
        self._provider = providers.get(profile.provider) or built_in_provider(profile.provider)
        if serve and profile.provider != "openai-compatible":
            raise UsageError(
                f"{profile.name!r} uses the provider {profile.provider!r}, for which no server "
                f"can be started. Leave out {setting('serve')}."
            )
        self._serve = serve
        self.batches = provider if isinstance(provider, BatchProvider) else None
        defaults = provider or self._provider
        if profile.stream and not defaults.can_stream:
            raise UsageError(
                f"{profile.name!r} uses the provider {profile.provider!r}, which does not stream. "
                f"Leave out {setting('stream')}, and `stream` in its profile."
            )
        self.concurrency = profile.concurrency or defaults.concurrency
        self.profile = replace(profile, max_tokens=profile.max_tokens or defaults.max_tokens)
        kind = format_class(profile.format, formats or {})
        chat = profile.endpoint == "chat" or defaults.chat_only
        templated = _needs_template(profile, kind, chat, template is not None)
        self.format = kind(
            PromptStyle(
                profile.system_prompt,
                profile.user_prompt,
                profile.examples,
                self._load_template if templated else None,
                chat=chat,
            )
        )
        self._client: Client | None = None
        # What `served` was when the run began, if it is being resumed.
        self.served_before: Json = {}

    def _load_template(self) -> ChatTemplate:
        if self._template:
            return self._template
        named = self.profile.chat_template or self.profile.tokenizer
        if self._provider is ReferenceProvider and not (
            named and isinstance(self.format, AutoFormat)
        ):
            return ChatTemplate(REFERENCE_TEMPLATE)
        try:
            return load_template(self.profile, self._client.servers if self._client else [])
        except UsageError:
            if stored := stored_template(self.served_before, self.profile):
                return stored
            raise

    @property
    def settings(self) -> Json:
        """What decides the replies. Holds no key, so it can be stored and compared."""
        profile = self.profile
        template = profile.chat_template and read_text(profile.chat_template)
        prompt = [profile.system_prompt, profile.user_prompt, repr(profile.examples), template]
        prompt += [profile.tokenizer, repr(profile.template_variables), profile.endpoint]
        unchanged = self.format.style.stock and not (template or profile.template_variables)
        return {
            "model": profile.name,
            "served_name": profile.model,
            "provider": profile.provider,
            "format": profile.format,
            "temperature": profile.temperature,
            "max_tokens": profile.max_tokens,
            "sampling": profile.sampling,
            "extra_body": digest(profile.extra_body) if profile.extra_body else None,
            "lora": list(profile.launch.lora.values()),
            "tokenizer": profile.tokenizer,
            "endpoint": profile.endpoint,
            "stream": profile.stream,
            "prompt": None if unchanged else digest(prompt),
            "stock_prompt": self.format.stock and self.format.style.stock,
        }

    @property
    def served(self) -> Json:
        """What decides the replies too, but is known only once the client is open."""
        template = self.format.template
        return (template_to_store(template) if template else {}) | self.format.findings

    @contextmanager
    def connect(self, log_folder: Path | None, tell: Callable[[str], None]) -> Iterator[Client]:
        """A client that is yet to be opened. A server that is launched for it ends with it."""
        with ExitStack() as stack:
            profile = self.profile
            if profile.provider == "openai-compatible" and not self._instance:
                profile = self._with_server(stack, log_folder, tell)
            # A launched server may have fewer slots than the provider's default would fill.
            self.concurrency = profile.concurrency or self.concurrency
            urls: list[str | None] = [checked_url(url) for url in profile.base_url]
            if self._instance:
                providers = [self._instance]
            else:
                providers = [self._provider(profile, url) for url in urls or [None]]
            for provider in providers:
                if isinstance(provider, ReferenceProvider):
                    provider.format = self.format
            self._client = Client(profile, providers)
            yield self._client

    def _with_server(
        self, stack: ExitStack, logs: Path | None, tell: Callable[[str], None]
    ) -> Profile:
        profile = self.profile
        if not self._serve:
            urls = profile.base_url or tuple(filter(None, [os.environ.get("OPENAI_BASE_URL")]))
            if urls and profile.launch.lora:
                raise UsageError(
                    f"{profile.name!r} has `launch.lora`, which a running server would ignore. "
                    f"Pass {setting('serve')}, or drop `lora` and set `model` to the adapter's "
                    "name there."
                )
            if urls:
                return replace(profile, base_url=urls)
        if not profile.launch.engine:
            others = [each.name for each in list_profiles(None) if each.name != profile.name]
            close = difflib.get_close_matches(profile.name.lower(), others, n=1, cutoff=0.8)
            raise UsageError(
                f"no server is given for {profile.name!r}. Pass {setting('base_url', 'URL')} for a "
                f"running one, or {setting('serve', 'vllm')} to start one. For a hosted API, name "
                f"its profile: {setting('model', 'openai')} {setting('served_name', profile.model)}"
                + (f". Did you mean {close[0]!r}?" if close else f". {_PROFILES_HINT}")
            )
        from pytest_bfcl.servers.launch import served

        return stack.enter_context(served(profile, logs, tell, look_first=not self._serve))
