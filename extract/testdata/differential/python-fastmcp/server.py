from typing import Annotated, Any, Dict, List, Literal, Optional

from fastmcp import Context, FastMCP
from fastmcp.tools.tool import ToolResult
from fastmcp.utilities.types import Image
from mcp.types import TextContent, ToolAnnotations
from pydantic import Field

from shapes import Loaf, Oven, Rota, Shift, Step, Tally

mcp = FastMCP("bakery")


@mcp.tool()
def plain(name: str, count: int = 1, ratio: float = 0.5, fresh: bool = True, note: str | None = None):
    """Bake some loaves.

    Args:
        name: The recipe.
        count: How many,
            at most a rack.
    """


@mcp.tool(name="renamed", description="Given text wins.", annotations=ToolAnnotations(title="T", readOnlyHint=True))
async def original(baker: Context, ctx: str):
    """Never listed."""


@mcp.tool()
def untyped(first, second=3, third: Any = None, fourth: str = None): ...


@mcp.tool()
def fields(
    text: Annotated[str, "Bare text"],
    bounded: Annotated[int, Field(ge=1, le=9, description="One digit")],
    needed: str = Field(description="Still required"),
    dots: list[str] = Field(..., min_length=1),
    optional: Optional[int] = Field(None, ge=0, description="Floor"),
    inner: Optional[Annotated[str, Field(max_length=4, description="Inside")]] = None,
    moved: str = Field("x", alias="Moved-Here"),
    made: list[int] = Field(default_factory=list),
    mode: Literal["a", "b"] = "a",
    *,
    only: Literal[7] = 7,
): ...


@mcp.tool()
def nested(loaf: Loaf, shift: Shift, tally: Tally, step: Step | None = None): ...


@mcp.tool()
def choice(spare: Annotated[Oven, Field(description="The second oven")], loaves: List[Loaf], oven: Oven = Oven.RACK): ...


@mcp.tool()
def shadows(json: str, schema: dict, title: str = "t"): ...


@mcp.tool()
def gives_text() -> str: ...


@mcp.tool()
def gives_nothing() -> None: ...


@mcp.tool()
def gives_anything() -> Any: ...


@mcp.tool()
def gives_bare_dict() -> dict: ...


@mcp.tool()
def gives_bare_list() -> list: ...


@mcp.tool()
def gives_mapping() -> dict[str, Any]: ...


@mcp.tool()
def gives_old_mapping() -> Dict[str, int]: ...


@mcp.tool()
def gives_numbered() -> dict[int, str]: ...


@mcp.tool()
def gives_loaves() -> list[Loaf]: ...


@mcp.tool()
def gives_union() -> str | Loaf: ...


@mcp.tool()
def gives_optional() -> Optional[Loaf]: ...


@mcp.tool()
def gives_model() -> Loaf: ...


@mcp.tool()
def gives_recursive() -> Step: ...


@mcp.tool()
def gives_typed_dict() -> Tally: ...


@mcp.tool()
def gives_data() -> Shift: ...


@mcp.tool()
def gives_plain_class() -> Rota: ...


@mcp.tool()
def gives_member() -> Oven: ...


@mcp.tool()
def gives_content() -> TextContent: ...


@mcp.tool()
def gives_contents() -> list[TextContent]: ...


@mcp.tool()
def gives_image() -> Image: ...


@mcp.tool()
def gives_images() -> list[Image]: ...


@mcp.tool()
def gives_described() -> Annotated[int, Field(description="Loaves left")]: ...


@mcp.tool
def gives_result(ctx: Context | None = None) -> ToolResult: ...


@mcp.tool("named_first", annotations={"idempotentHint": True}, output_schema=None)
def positional_name() -> str: ...


@mcp.tool(exclude_args=["token"], title="Hidden", output_schema={"type": "object", "required": []})
def excluding(query: str, token: str = ""): ...


@mcp.tool(name="twice")
def first_twice(early: str): ...


@mcp.tool(name="twice")
def second_twice(late: str):
    """The last registration of a name stays."""


mcp.run()
