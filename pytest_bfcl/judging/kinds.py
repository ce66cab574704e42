"""The kinds of failure that both judges give. Those with a colon are in the official style."""

# Protocol: the official error types.
WRONG_NAME = "simple_function_checker:wrong_func_name"
CUT_SHORT = "multi_turn:force_terminated"
NO_CALLS = "multi_turn:empty_turn_model_response"
STATE_DIFFERS = "multi_turn:instance_state_mismatch"
RESULT_MISSING = "multi_turn:execution_response_mismatch"
NOT_SOURCE_TEXT = {"java": "type_error:java", "javascript": "type_error:js"}
# Ours.
CALLED = "multi_turn:unexpected_call"
NO_MATCH = "multi_turn:argument_mismatch"
UNFIT = "schema_violation"
WRONG_ORDER = "wrong_order"
