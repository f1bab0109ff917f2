import functools
import inspect
from typing import Annotated, Optional

from mcp.server.fastmcp import Context, FastMCP
from mcp.server.fastmcp.tools import Tool
from mcp.server.fastmcp.tools import Tool
from mcp.server.fastmcp.utilities.func_metadata import func_metadata
from mcp.types import CallToolResult
from pydantic import BaseModel, validate_call


def given(shelf: int):
    """Passed to the constructor."""


class Library(FastMCP):
    def __init__(self):
        super().__init__("library", tools=[Tool.from_function(given)])
        self.tool(title="Lend")(self.lend)

    def lend(self, book: str, ctx: Optional[Context] = None) -> bool:
        """Lend a book."""


mcp = Library()


def logged(fn):
    @functools.wraps(fn)
    def wrapper(*args, **kwargs):
        return fn(*args, **kwargs)

    return wrapper


def careless(fn):
    def wrapper(*args, **kwargs):
        return fn(*args, **kwargs)

    return wrapper


@mcp.tool()
@logged
def wrapped(book: str) -> str:
    """Keeps its signature."""


@mcp.tool()
@careless
def exposed(book: str):
    """Loses its signature."""


@mcp.tool(structured_output=False)
@validate_call
def validated(days: "int" = 14) -> str:
    f"""An f-string is not a docstring {1}."""


class Receipt(BaseModel):
    number: int


@mcp.tool()
def raw() -> CallToolResult: ...


@mcp.tool()
def raw_with_shape() -> Annotated[CallToolResult, Receipt]: ...


def make(kind):
    def search(**arguments): ...

    search.__name__ = f"search_{kind}"
    search.__doc__ = f"Search the {kind}."
    search.__signature__ = inspect.Signature([inspect.Parameter(kind, inspect.Parameter.KEYWORD_ONLY, annotation=str)])
    return search


for kind in ("authors", "titles", "drafts"):
    mcp.add_tool(make(kind))
mcp.remove_tool("search_drafts")


def move(branch: str, book: str): ...


mcp.add_tool(move, "transfer", description="Move a book.")


def renew(session: str, book: str, days: int = 7) -> Receipt: ...


metadata = func_metadata(renew, skip_names=["session"])
mcp._tool_manager._tools["renew"] = Tool(
    fn=renew,
    name="renew",
    description="Made by hand.",
    parameters=metadata.arg_model.model_json_schema(),
    fn_metadata=metadata,
    is_async=False,
)
mcp.run()
