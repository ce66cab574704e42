"""Responses in the wordings of real servers, by what each one means."""


def refusal(status, message, **fields):
    return status, {"error": {"message": message, **fields}}


def ended(reason, tokens=1, native=None, **message):
    choice = {"message": {"role": "assistant", **message}, "finish_reason": reason}
    choice |= {"native_finish_reason": native} if native else {}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 90, "completion_tokens": tokens}}


_CALL = {"id": "c", "type": "function", "function": {"name": "water", "arguments": "{}"}}

MALFORMED_CALLS = {
    "llama.cpp": refusal(500, "Failed to parse input at pos 3: <function=water"),
    "llama.cpp, newer": refusal(
        500, "The model produced output that does not match the expected peg-native format"
    ),
    "llama.cpp, quoting other signs": refusal(
        500, "Failed to parse input at pos 0: insufficient_quota, prompt is too long"
    ),
    "ollama, json": (
        500,
        {"error": "error parsing tool call: raw='{\"bed\":', err=unexpected end"},
    ),
    "ollama, xml": refusal(500, "XML syntax error on line 4: element <a> closed by </function>"),
    "ollama, qwen": refusal(500, "failed to parse JSON: invalid character ']' after object key"),
    "ollama, bare": refusal(500, "invalid character '}' after array element"),
    "ollama, element": refusal(500, "expected element type <function> but have <parameter>"),
    "vllm, header": refusal(400, 'unexpected tokens remaining in message header: ["water"]'),
    "vllm, token": refusal(500, "Unexpected token 13 while expecting start token 200006"),
    "vllm, role": refusal(200, "Unknown role: <|start|>assistant", code=400),
    "groq": refusal(400, "Failed to parse tool call arguments as JSON", code="tool_use_failed"),
    "groq, output": refusal(400, "Parsing failed.", code="output_parse_failed"),
    "openai": refusal(500, "The model produced invalid content. Consider modifying your prompt."),
    "bedrock": refusal(424, "Model produced invalid sequence as part of ToolUse."),
    "a new call's arguments": refusal(500, "Failed to parse tool call arguments as JSON: oops"),
    "gemini": ended("function_call_filter: MALFORMED_FUNCTION_CALL"),
    "gemini, no message": (200, {"choices": [{"finish_reason": "MALFORMED_FUNCTION_CALL"}]}),
    "openrouter": ended("error", native="MALFORMED_FUNCTION_CALL", content=""),
    "a promised call": ended("tool_calls", content=None, tool_calls=[]),
    "a promised call, with text": ended("function_call", content="Let me see."),
    "lost tokens": ended("stop", 37, content=""),
    "lost tokens, but for a newline": ended("stop", 37, content="\n"),
    "lost tokens, to the limit": ended("length", 4096, content=None),
}
OVERFLOWS = {
    "sglang": refusal(400, "Input length (700 tokens) exceeds the maximum allowed length (506)."),
    "sglang, newer": refusal(
        400, "The input (700 tokens) is longer than the model's context length (512 tokens)."
    ),
    "tgi": refusal(
        422,
        "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 512. "
        "Given: 700 `inputs` tokens and 4096 `max_new_tokens`",
    ),
    "tgi, input": (422, {"error": "`inputs` must have less than 512 tokens. Given: 700"}),
    "xai": refusal(400, "This model's maximum prompt length is 512 but the request has 700."),
}
WITHHELD = {
    "filtered": ended("content_filter", content=None),
    "filtered midway": ended("content_filter", content="I would"),
    "filtered after a call": ended("content_filter", tool_calls=[_CALL]),
    "refused": ended("stop", content=None, refusal="I cannot help with that."),
    "gemini": ended("content_filter: RECITATION"),
    "openrouter": ended("stop", native="PROHIBITED_CONTENT", content=""),
    "zhipu": ended("sensitive", content="I"),
    "an unknown reason": ended("mercury_in_retrograde", content=""),
    "an unknown reason of the maker": ended("stop", native="OTHER", content=""),
    "no reason": ended(None, content=""),
    "tools that the server cannot read": refusal(400, "Failed to parse tools: no key 'name'"),
    "a bad schema": refusal(400, "Function water: its arguments are no valid JSON Schema"),
    "a case's own history": refusal(400, "This model only supports single tool-calls at once!"),
}
TRANSIENT = {
    "deepseek": ended("insufficient_system_resource", content=""),
    "deepseek, midway": ended("insufficient_system_resource", content="No tool"),
    "vllm": ended("abort", content="No"),
    "openrouter": (200, {"choices": [{"error": {"code": 502}, "message": {"content": "No"}}]}),
    "dashscope": refusal(
        429, "You exceeded your current quota: error-code#token-limit", code="insufficient_quota"
    ),
    "a proxy": refusal(500, "Expecting value: line 1 column 1 (char 0)"),
    "a gateway": refusal(502, "failed to parse JSON: invalid character '<' looking for a value"),
    "a rate limit that names a call": refusal(429, "Too many malformed_function_call errors"),
}
ANSWERS = {
    "the end of a turn": ended("stop", content=""),
    "empty thinking": ended("stop", 5, content=None, tool_calls=[]),
    "only thinking": ended("stop", 80, content=None, reasoning="No tool fits."),
    "text with an unknown reason": ended("mercury_in_retrograde", 9, content="No tool fits."),
    "text to the limit": ended("length", 4096, content="No, no, no"),
    "tgi": ended("eos_token", content=""),
    "vllm's empty fields": ended("stop", content="No.", refusal=None, function_call=None),
}
