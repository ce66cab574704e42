"""Whose doing was it? What servers say, and what each wording means.

Every response is the model's answer, the model's failure, or a fault. To teach every provider a
new wording, add a row here, and the response to `tests/support/server_responses.py`. Wordings are
regular expressions that ignore case. The first row that matches decides.
"""

import re
from collections.abc import Container
from enum import Enum, auto

from pytest_bfcl.formats.history import LOSSLESS, Mend


class Meaning(Enum):
    # The model's answer.
    FINISHED = auto()
    CALLED = auto()
    CUT_OFF = auto()
    # The model's failure: the entry fails, and is not asked again.
    MALFORMED_CALL = auto()
    HISTORY_REFUSED = auto()
    OVERFLOW = auto()
    # A fault: the entry is an error, after further tries if the fault is TRANSIENT.
    TRANSIENT = auto()
    REFUSED = auto()
    WITHHELD = auto()
    # A fault that every request would meet: the run ends.
    BAD_KEY = auto()
    NO_CREDIT = auto()
    NOT_SERVED = auto()
    NO_TOOL_PARSER = auto()
    NEEDS_RESPONSES_API = auto()
    NEEDS_STREAM = auto()
    CANNOT_STREAM = auto()
    OLD_TOKENIZER = auto()


class Sign:
    """A response with one of `statuses` that holds one of `wordings`, or any if there are none.

    Each of `mends` that changes the history is tried before the meaning applies.
    """

    def __init__(
        self,
        meaning: Meaning,
        *wordings: str,
        statuses: Container[int] = range(1000),
        mends: tuple[Mend, ...] = (),
    ) -> None:
        self.meaning, self.statuses, self.mends = meaning, statuses, mends
        self.wording = re.compile("|".join(wordings), re.IGNORECASE)


_INVALID = (400, 413, 422)
_CRASHED = range(500, 600)
# Servers disagree on whether a body that they cannot handle is the client's error or their own.
_EITHER = {*_INVALID, 424, *_CRASHED}
_CALL = r"(tool|function)[ _-]?(call|use)s?"
_CANNOT_PARSE = (
    r"(failed|unable|could ?n[o']t|cannot|error)( to| while| in)? (pars|decod|extract)\w+"
)

# Matched against the body of an error response.
ERRORS = (
    # First, because these quote the model's output, which may hold any of the wordings below.
    Sign(
        Meaning.MALFORMED_CALL,
        # llama.cpp
        r"failed to parse input at pos|output that does not match the expected|invalid diff:",
        r"unexpected empty grammar stack|unexpected content at end of input",
        # Ollama
        r"error parsing tool call|XML syntax error|expected element type \S+ but have",
        # A "<" is the start of a dead server's page, as a gateway in Go reports it.
        r"failed to parse JSON: (invalid character '[^<\\]|unexpected end of JSON input)",
        # vLLM and SGLang, from gpt-oss's parser
        r"HarmonyError|tokens remaining in message header|while expecting start token",
        r"while waiting for message header|no channel value found|could not decode header",
        r"unknown (channel|recipient):|unknown role: ?(<\||\\u003c\||assistant|final|analysis)",
        # Groq and Cerebras
        r"tool_use_failed|output_parse_failed|failed_generation|failed to call a function",
        rf"{_CALL} validation failed|failed to generate (a valid )?{_CALL}",
        # OpenAI, Bedrock and Gemini
        r"model (has )?(produced|generated) (an? )?(invalid|malformed|unparse?able)",
        r"malformed_function_call",
        rf"{_CANNOT_PARSE} (the )?(model('s)? (output|response)|(model-)?generat(ed|ion))",
        statuses=_EITHER,
    ),
    # Some of Ollama's parsers pass on no more than the words of Go's JSON library.
    Sign(
        Meaning.MALFORMED_CALL,
        r"invalid character '.{1,6}' (after (object|array)|in string|looking for \w+ of object)",
        statuses=(500,),
    ),
    # llama.cpp, Ollama and xAI say this of a call in the history, and others of a new call.
    Sign(
        Meaning.MALFORMED_CALL,
        rf"{_CANNOT_PARSE} (the |a )?{_CALL}|{_CALL} pars\w+ (failed|error)",
        rf"(invalid|malformed) {_CALL}( arguments|:|\.|\"|$)",
        r"arguments\b.{0,80}(valid JSON|in JSON format)(?! schema)|invalid JSON in.{0,30}arguments",
        statuses=_EITHER,
        mends=(Mend.BROKEN_CALLS,),
    ),
    # A JSON library's own words, which a proxy also says of a dead server's page.
    Sign(
        Meaning.TRANSIENT,
        r"JSONDecodeError|line \d+ column \d+ \(char \d+\)|json\.exception\.parse_error",
        statuses=_CRASHED,
        mends=(Mend.BROKEN_CALLS,),
    ),
    Sign(
        Meaning.HISTORY_REFUSED,
        # The templates of Llama and others
        rf"(only|at most|exactly).{{0,30}}\b(single|one) {_CALL}",
        rf"(multiple|parallel|several|more than one) {_CALL}.{{0,40}}(not |un)(support|allow)",
        rf"not (support|allow)\w* (multiple|parallel|several|more than one) {_CALL}",
        statuses=_EITHER,
        mends=(Mend.SEVERAL_CALLS,),
    ),
    Sign(
        Meaning.HISTORY_REFUSED,
        # Mistral, DeepSeek, Moonshot, llama.cpp
        r"assistant.{0,60}(must (have|contain)|(not|n't) be empty|non-?empty)",
        r"invalid assistant message|empty assistant|expected 'content' or 'tool_calls'",
        statuses=_EITHER,
        mends=(Mend.EMPTY_MESSAGES,),
    ),
    Sign(
        Meaning.HISTORY_REFUSED,
        # OpenAI and Mistral, of a function's name that the model made up
        r"(messages|input)\W\d+\W{1,2}(tool_calls\S{0,30}(name|arguments)|name)\b",
        r"function name was .{0,200} but must be",
        statuses=_EITHER,
        mends=LOSSLESS,
    ),
    Sign(
        Meaning.REFUSED,
        r"\breasoning(_content|_details)?\b.{0,60}(unsupported|not permitted|not allowed)",
        r"(unknown|unexpected|unrecognized|extra|duplicate).{0,80}\breasoning(_content|_details)?\b",
        # Anthropic
        r"invalid .?signature.? in .?thinking",
        statuses=_INVALID,
        mends=(Mend.REASONING,),
    ),
    Sign(Meaning.BAD_KEY, statuses=(401,)),
    Sign(Meaning.BAD_KEY, r"API key not valid|pass a valid API key", statuses=_INVALID),
    # DashScope's limit of tokens a minute has OpenAI's code for an empty account.
    Sign(Meaning.TRANSIENT, r"token-limit|Throttling\.|allocated quota exceeded", statuses=(429,)),
    Sign(Meaning.NO_CREDIT, statuses=(402,)),
    Sign(Meaning.NO_CREDIT, r"insufficient_quota|credit balance is too low|\bArrearage\b"),
    Sign(
        Meaning.NEEDS_RESPONSES_API,
        r"(use|only supported in) /?v1/responses",
        statuses=(400, 404),
    ),
    Sign(
        Meaning.NEEDS_STREAM,
        # DashScope, Fireworks, OpenAI
        r"only supports? stream|for non-streaming calls|must have stream=true",
        r"\bstream\W{0,3} must be (set to )?true|streaming is required",
        statuses=_INVALID,
    ),
    Sign(
        Meaning.CANNOT_STREAM,
        # llama.cpp until May 2025, OpenAI, Bedrock
        r"cannot use tools with stream|verified to stream|'stream' does not support true",
        r"(not|n't) support (tool use in )?streaming|\bstreaming is not (yet )?supported",
        statuses=(*_INVALID, 500, 501),
    ),
    Sign(Meaning.NOT_SERVED, statuses=(404, 405, *range(300, 400))),
    Sign(Meaning.NO_TOOL_PARSER, r"--enable-auto-tool-choice", statuses=_INVALID),
    Sign(
        Meaning.OLD_TOKENIZER, r"unexpected keyword argument .{0,2}padding_side", statuses=_EITHER
    ),
    Sign(
        Meaning.OVERFLOW,
        # llama.cpp, OpenAI, vLLM, Anthropic
        r"exceed_context_size_error|exceeds the available context size|context_length_exceeded",
        r"maximum (context|prompt) length is|longer than the maximum model length",
        r"(prompt|input) is too long",
        # SGLang
        r"tokens\)? exceeds the maximum allowed (input )?length|longer than the model's context",
        # TGI
        r"max_new_tokens.? must be <=|inputs.? must have less than \d+ tokens",
        statuses=_EITHER,
    ),
    # A 5xx names the context also when memory, or a cache that all requests share, has run out.
    Sign(
        Meaning.OVERFLOW,
        r"context[ _](length|size|window|limit)(?!_fallback)|max[_-]model[_-]len",
        r"maximum model length|exceeds the maximum number of tokens|range of input length",
        r"(input|prompt).{0,40}exceeds the maximum allowed|exceeded model token limit",
        r"reduce the length of the messages|tokens exceed the configured limit",
        statuses=set(range(400, 500)) - {429},
    ),
    Sign(Meaning.TRANSIENT, statuses=(408, 409, 429, *_CRASHED)),
    # A wording that we do not know may still be about the history.
    Sign(Meaning.REFUSED, statuses=(400, 422), mends=(*LOSSLESS, Mend.REASONING)),
    Sign(Meaning.REFUSED),
)

# Matched against the reason that a server gives for the end of a reply.
FINISH_REASONS = (
    # Gemini, Bedrock, Anthropic
    Sign(
        Meaning.MALFORMED_CALL,
        r"malformed|function_call_filter|unexpected_tool_call|too_many_tool_calls",
        rf"schema_enforcement_failed|invalid_{_CALL}|{_CALL}_(pars\w+_)?(error|failed)",
    ),
    Sign(
        Meaning.WITHHELD,
        r"filter|refus|safety|recitation|prohibited|block|spii|sensitive|guardrail|moderat|toxic",
    ),
    Sign(
        Meaning.CUT_OFF,
        r"length|max_(output_|new_)?tokens|context_window_exceeded|repetition",
    ),
    # The provider gave up part of the way. DeepSeek says `insufficient_system_resource`.
    Sign(
        Meaning.TRANSIENT,
        r"error|abort|cancel|insufficient|overload|time_?out|deadline|interrupt|incomplete|pause",
        r"truncated|terminated|unavailable|exhausted|failed",
    ),
    Sign(Meaning.CALLED, rf"^{_CALL}\b"),
    Sign(Meaning.FINISHED, r"^((stop|stop_sequence|end|end_turn|eos|eos_token|completed?)\b ?)+$"),
)


def find(signs: tuple[Sign, ...], text: str, status: int = 200) -> Sign | None:
    return next((s for s in signs if status in s.statuses and s.wording.search(text)), None)
