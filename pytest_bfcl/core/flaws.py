"""The one thing that a failed entry failed by, in terms of what a team could do about it."""

from enum import Enum


class Flaw(str, Enum):
    # Of the request.
    CONTEXT_OVERFLOW = "context_overflow"
    HISTORY_REFUSED = "history_refused"
    LIMIT_EXCEEDED = "limit_exceeded"
    # Of a reply as a whole.
    CUT_OFF = "cut_off"
    ENDLESS_REPLY = "endless_reply"
    CALL_AS_TEXT = "call_as_text"
    CALL_IN_REASONING = "call_in_reasoning"
    EMPTY_ARGUMENTS = "empty_arguments"
    UNREADABLE_CALL = "unreadable_call"
    EMPTY_REPLY = "empty_reply"
    NO_CALL = "no_call"
    UNWANTED_CALL = "unwanted_call"
    TOO_FEW_CALLS = "too_few_calls"
    TOO_MANY_CALLS = "too_many_calls"
    WRONG_ANSWER = "wrong_answer"
    # Of what a case demands beside its calls.
    WRONG_WORDS = "wrong_words"
    FORBIDDEN_CALL = "forbidden_call"
    CHECK_FAILED = "check_failed"
    # Of one call.
    CONTROL_TOKEN = "control_token"
    UNKNOWN_FUNCTION = "unknown_function"
    WRONG_FUNCTION = "wrong_function"
    MISSING_ARGUMENT = "missing_argument"
    UNKNOWN_ARGUMENT = "unknown_argument"
    WRONG_TYPE = "wrong_type"
    WRONG_VALUE = "wrong_value"
    WRONG_ORDER = "wrong_order"
    # Of a conversation.
    STEP_LIMIT = "step_limit"
    SHOULD_DECLINE = "should_decline"
    SHOULD_ASK = "should_ask"
    MISSING_STEP = "missing_step"
    EXTRA_STEP = "extra_step"
    REFUSED_CALL = "refused_call"
    # No single call was found to explain the difference.
    STATE_DIFFERS = "state_differs"
    RESULT_MISSING = "result_missing"
    OTHER = "other"

    def __str__(self) -> str:
        return str(self.value)
