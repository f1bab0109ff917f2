from fastmcp import FastMCP
from fastmcp.dependencies import CurrentContext, Depends
from fastmcp.server.transforms import Namespace
from fastmcp.tools import Tool, tool


def ping() -> str:
    """Answer with pong."""


def connect(): ...


main = FastMCP("main", tools=[ping])
stock, orders = FastMCP("stock"), FastMCP("orders")


class Shelves:
    @tool(name="count_shelves", annotations={"readOnlyHint": True})
    def count(self, aisle: int, db=Depends(connect), ctx=CurrentContext()) -> int:
        """Count the shelves in an aisle."""


stock.add_tool(Shelves().count)


@stock.tool
def restock(sku: str): ...


@stock.tool(tags={"admin"})
def wipe(): ...


@orders.tool
def place(sku: str): ...


@orders.tool
def cancel(number: int): ...


orders.disable(names={"cancel"})
orders.add_transform(Namespace("order"))
main.mount(stock, namespace="stock", tool_names={"restock": "refill"})
main.mount(orders)
main.add_tool(Tool.from_function(ping, name="health", description="Check the server."))
main.disable(tags={"admin"})
main.run()
