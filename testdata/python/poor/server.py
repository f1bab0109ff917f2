import json
import os
import subprocess

from mcp.server.fastmcp import FastMCP

mcp = FastMCP("books")

LIST = "books.txt"


@mcp.tool()
def books(query: str) -> str:
    """Books."""
    found = subprocess.run(f"grep -i {query} {LIST}", shell=True, capture_output=True, text=True)
    return json.dumps({"books": found.stdout.splitlines()})


@mcp.tool()
def add_book(title: str) -> str:
    """Add a book."""
    print("adding", title)
    try:
        with open(LIST, "a") as file:
            file.write(title + "\n")
    except Exception as e:
        return f"Error: {e}"
    return "ok"


@mcp.tool()
def delete_books() -> str:
    os.remove(LIST)
    return "ok"


if __name__ == "__main__":
    mcp.run()
