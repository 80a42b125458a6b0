"""Drives `restgpt mcp` with the official Python client, and prints what it saw. Usage: client.py RESTGPT STATE"""

import asyncio
import sys
from typing import Any

from mcp import Client, StdioServerParameters, types


async def main(command: str, state: str) -> None:
    async def approve(_context: Any, params: types.ElicitRequestParams) -> types.ElicitResult:
        print("asked:", next(line.split()[0] for line in params.message.splitlines() if line.startswith(("POST ", "PUT "))))
        return types.ElicitResult(action="accept", content={})

    server = StdioServerParameters(command=command, args=["mcp", "--sandbox", "spotify"], env={"RESTGPT_STATE": state})
    volume = {"operation": "PUT /me/player/volume", "args": {"volume_percent": 17}}
    async with Client(server, elicitation_callback=approve) as client:
        print("tools:", sorted(tool.name for tool in (await client.list_tools()).tools))
        print("ask:", (await client.call_tool("ask", {"request": "skip this song"})).structured_content["status"])
        print("call:", (await client.call_tool("call", volume)).structured_content["changes"])
        player = await client.call_tool("call", {"operation": "GET /me/player", "jq": ".device.volume_percent"})
        print("volume:", player.structured_content["answer"])
    async with Client(server) as client:
        print("unasked:", (await client.call_tool("call", volume)).structured_content["status"])


asyncio.run(main(sys.argv[1], sys.argv[2]))
