import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from pydantic import Field, TypeAdapter, create_model

import models as m
import unusual as u

server = Server("schemas")

MODELS = [m.Scalars, m.Containers, m.Bounds, m.Derived, m.OldConfig, m.Documented, m.Page, m.Tree, m.Composite, m.Priced]
MODELS += [u.Validated, u.Aliases, u.Inherited, u.Copied, u.Informed]
Made = create_model("Made", __base__=m.Cat, __doc__="Made by a call.", age=(int, ...), pace=(float, Field(1.5, gt=0)))


def trimmed():
    schema = m.Derived.model_json_schema(by_alias=False)
    del schema["properties"]["chosen"]
    schema.pop("title")
    return schema


@server.list_tools()
async def list_tools():
    return [types.Tool(name=model.__name__, inputSchema=model.model_json_schema()) for model in MODELS] + [
        types.Tool(name="made", description=Made.__doc__, inputSchema=Made.schema()),
        types.Tool(name="trimmed", inputSchema=trimmed(), annotations=types.ToolAnnotations(readOnlyHint=True)),
        types.Tool(name="adapted", inputSchema=TypeAdapter(m.Sorted).json_schema(), outputSchema={"type": "object"}),
        types.Tool(name="fields", inputSchema={"type": "object", "required": list(m.Base.model_fields)}),
    ]


async def main():
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


anyio.run(main)
