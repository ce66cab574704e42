"""An agent of openai-agents, on the server at OPENAI_BASE_URL and its model in MODEL.

pytest --bfcl-agent=with_openai_agents:Assistant --bfcl-cases=shop.yaml
"""

import os

from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool, set_tracing_disabled
from openai import AsyncOpenAI

set_tracing_disabled(True)
model = OpenAIChatCompletionsModel(os.environ["MODEL"], AsyncOpenAI())
agent = Agent("Shop", instructions="You work in a tea shop.", model=model)


class Assistant:
    history = ()

    async def __call__(self, messages, tools):
        equipped = agent.clone(tools=[function_tool(each, strict_mode=False) for each in tools])
        result = await Runner.run(equipped, [*self.history, messages[-1]])
        self.history = result.to_input_list()
        return result.final_output
