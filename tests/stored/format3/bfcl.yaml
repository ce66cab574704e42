version: 1
x-sampling: &sampling {top_p: 0.9}
models:
  base:
    model: m
    temperature: 0.2
    max_tokens: 512
    sampling: *sampling
    extra_body: {repetition_penalty: 1.1}
    prices: {input: 0.5, output: 1.5}
  team:
    extends: base
    description: The team's assistant
    system_prompt: Use a tool where one fits.
    user_prompt: "Request: {question}"
    examples:
      - user: Ring the bell twice.
        calls: [{ring_bell: {times: 2}}]
      - user: Hello.
        assistant: Good morning.
    launch: {engine: vllm, tensor_parallel: 2, args: --max-num-seqs 8}
