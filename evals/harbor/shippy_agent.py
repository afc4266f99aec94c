"""Shippy as a Harbor agent. It runs `shippy eval play` on the host, where sandboxes can start."""

import asyncio
import json
import os
import shlex

from harbor.agents.base import BaseAgent
from harbor.agents.capabilities import AgentCapabilities


class ShippyAgent(BaseAgent):
    capabilities = AgentCapabilities(atif=True)
    _version = None

    @staticmethod
    def name():
        return "shippy"

    def version(self):
        return self._version

    async def setup(self, environment):
        self._version = await self._shippy("--version")

    async def run(self, instruction, environment, context):
        await self._shippy("eval", "play", "--out", str(self.logs_dir), given=instruction)
        await environment.upload_file(self.logs_dir / "recording.json", "/tmp/recording.json")
        totals = json.loads((self.logs_dir / "trajectory.json").read_bytes())["final_metrics"]
        context.n_input_tokens = totals["total_prompt_tokens"]
        context.n_cache_tokens = totals["total_cached_tokens"]
        context.n_output_tokens = totals["total_completion_tokens"]
        context.cost_usd = totals["total_cost_usd"]

    async def _shippy(self, *args, given=""):
        env = {**os.environ, **self.extra_env}
        if self.model_name:
            env["SHIPPY_MODEL"] = self.model_name.removeprefix("anthropic/")
        pipe = asyncio.subprocess.PIPE
        command = shlex.split(env.get("SHIPPY_COMMAND", "shippy"))
        process = await asyncio.create_subprocess_exec(*command, *args, stdin=pipe, stdout=pipe, stderr=pipe, env=env)
        try:
            output, errors = await process.communicate(given.encode())
        finally:
            # Harbor cancels an agent that runs out of time.
            if process.returncode is None:
                process.terminate()
                await process.wait()
        if process.returncode != 0:
            raise RuntimeError(errors.decode().strip())
        return output.decode().strip()
