import asyncio

from fastmcp import FastMCP
from fastmcp.tools import Tool

main = FastMCP("main", exclude_tags={"internal"})
weather, radar, news, sport = FastMCP("weather"), FastMCP("radar"), FastMCP("news"), FastMCP("sport")

main.mount("weather", weather)
weather.mount(radar, prefix="radar")
main.mount(news)


@weather.tool
def forecast(city: str):
    """Registered after the mount."""


@radar.tool
def scan(): ...


@news.tool(tags={"internal"})
def drafts(): ...


@news.tool(enabled=False)
def rumours(): ...


@news.tool
def retired(): ...


retired.disable()


def headlines(count: int = 3) -> list[str]:
    """
    Today's headlines.
    """


news.add_tool(Tool.from_function(headlines, name="top"))


@sport.tool
def scores(): ...


asyncio.run(main.import_server(sport, prefix="sport"))


@sport.tool
def too_late(): ...


main.run()
