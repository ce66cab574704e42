"""A pydantic-ai agent, on the server at OPENAI_BASE_URL and its model in MODEL.

pytest --bfcl-agent=with_pydantic_ai:Assistant --bfcl-cases=shop.yaml
"""

import os

from pydantic_ai import Agent, FunctionToolset

agent = Agent(f"openai-chat:{os.environ['MODEL']}", instructions="You work in a tea shop.")


class Assistant:
    history = None

    async def __call__(self, messages, tools):
        question, toolsets = messages[-1]["content"], [FunctionToolset(tools)]
        result = await agent.run(question, message_history=self.history, toolsets=toolsets)
        self.history = result.all_messages()
        return result.output
