# The built-in profiles. One that names no `model` is a base for any model of its service.
version: 1
models:
  reference:
    description: Answers from the ground truth, as a self-check that needs no server
    provider: reference
    model: reference

  granite:
    description: IBM Granite 4.0 350M, which calls tools and runs in this process on a CPU
    model: ibm-granite/granite-4.0-350m
    format: hermes
    max_tokens: 1024
    launch:
      engine: in-process
      dtype: float32

  smollm2:
    description: SmolLM2 135M, a real model small enough for a laptop's CPU
    model: HuggingFaceTB/SmolLM2-135M-Instruct
    format: python
    max_tokens: 96
    concurrency: 2
    # Under BFCL's stock prompt a model this small makes no usable call.
    system_prompt: Answer with one Python function call in square brackets, and nothing else.
    user_prompt: "Functions: {functions}\nRequest: {question}"
    examples:
      - user: Book a table at Luigi's for 4 people.
        functions:
          - name: book_table
            description: Book a table at a restaurant.
            parameters:
              type: dict
              properties:
                restaurant: {type: string, description: The name of the restaurant.}
                guests: {type: integer, description: The number of people.}
              required: [restaurant, guests]
        calls:
          - book_table: {restaurant: Luigi's, guests: 4}
    launch:
      engine: transformers
      dtype: float32

  codegeex4:
    description: CodeGeeX4-ALL-9B on vLLM, which is found or started
    model: THUDM/codegeex4-all-9b
    aliases: [zai-org/codegeex4-all-9b, codegeex4]
    format: codegeex4
    max_tokens: 1024
    launch:
      engine: vllm
      trust_remote_code: true

  codegeex4-ollama:
    description: CodeGeeX4-ALL-9B on a running Ollama
    model: codegeex4
    aliases: ["codegeex4:9b"]
    base_url: http://localhost:11434/v1
    format: codegeex4
    endpoint: chat
    max_tokens: 1024
    concurrency: 4

  openai:
    description: OpenAI's chat completions
    provider: openai
    api_key_env: OPENAI_API_KEY

  openai-responses:
    description: OpenAI's Responses API
    provider: openai-responses
    api_key_env: OPENAI_API_KEY

  azure:
    description: A deployment on Azure OpenAI
    provider: azure
    api_key_env: AZURE_OPENAI_API_KEY

  anthropic:
    description: Anthropic's Messages API
    provider: anthropic
    api_key_env: ANTHROPIC_API_KEY

  gemini-api:
    description: Gemini, on its OpenAI-compatible endpoint
    provider: hosted-compatible
    base_url: https://generativelanguage.googleapis.com/v1beta/openai
    api_key_env: GEMINI_API_KEY

  mistral-api:
    description: Mistral, on its OpenAI-compatible endpoint
    provider: hosted-compatible
    base_url: https://api.mistral.ai/v1
    api_key_env: MISTRAL_API_KEY

  deepseek-api:
    description: DeepSeek, on its OpenAI-compatible endpoint
    provider: hosted-compatible
    base_url: https://api.deepseek.com/v1
    api_key_env: DEEPSEEK_API_KEY

  qwen-api:
    description: Qwen, on Alibaba Cloud's international OpenAI-compatible endpoint
    provider: hosted-compatible
    base_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
    api_key_env: DASHSCOPE_API_KEY
    # Its open models refuse a request that thinks and is not streamed.
    extra_body: {enable_thinking: false}
