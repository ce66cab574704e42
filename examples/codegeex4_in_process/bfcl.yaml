version: 1
models:
  codegeex4-in-process:
    description: CodeGeeX4 in pytest's own process, called as its makers call it
    model: THUDM/codegeex4-all-9b
    # Both are added by conftest.py.
    provider: checkpoint-chat
    format: checkpoint-chat
    temperature: 0.1
    max_tokens: 1024
    launch:
      trust_remote_code: true
