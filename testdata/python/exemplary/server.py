"""A reading list for agents, kept in memory."""

import sys
from itertools import count
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

mcp = MCPServer("reading-list")


class Book(BaseModel):
    id: int = Field(description="Identifier that remove_book takes")
    title: str = Field(description="Title as it was saved")


class Page(BaseModel):
    books: list[Book] = Field(description="Matching books, oldest first")
    total: int = Field(description="How many books match, before the limit is applied")


class Removal(BaseModel):
    title: str = Field(description="Title of the book that the id names")
    removed: bool = Field(description="False after a dry run")


books: dict[int, Book] = {}
ids = count(1)


@mcp.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
def search_books(
    query: Annotated[str, Field(description='Text to look for in titles, ignoring case, such as "dune"', max_length=200)],
    limit: Annotated[int, Field(description="Largest number of books to return, from 1 to 100", ge=1, le=100)] = 20,
) -> Page:
    """Search the reading list for books whose title contains some text.

    Use it to find a book's id, or to see whether a book is already saved. Do not use it
    to discover new books: it knows only those saved with add_book. It changes nothing.
    Returns at most 100 matching books, oldest first, and the total number of matches.
    """
    matches = [book for book in books.values() if query.lower() in book.title.lower()]
    return Page(books=matches[:limit], total=len(matches))


@mcp.tool(
    annotations=ToolAnnotations(read_only_hint=False, destructive_hint=False, idempotent_hint=False, open_world_hint=False)
)
def add_book(
    title: Annotated[
        str, Field(description='Full title as printed on the cover, such as "Middlemarch"', min_length=1, max_length=200)
    ],
) -> Book:
    """Add one book to the end of the reading list.

    Use it when the user wants to read something later. Do not use it to check for a book;
    use search_books instead. Each call creates a new entry, so a retry saves a duplicate.
    Returns the saved book with its new id, for example {"id": 7, "title": "Middlemarch"}.
    """
    book = Book(id=next(ids), title=title)
    books[book.id] = book
    return book


@mcp.tool(
    annotations=ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=False)
)
def remove_book(
    book_id: Annotated[int, Field(description="Identifier from search_books or add_book, such as 7", ge=1)],
    dry_run: Annotated[bool, Field(description="When true, report which book would go and keep it")] = False,
) -> Removal:
    """Remove one book from the reading list for good.

    Use it when the user has finished or given up a book. Do not guess an id; use
    search_books instead to look it up. This permanently deletes the entry unless dry_run is true.
    Returns the book's title and whether it was removed, or an error if the id is unknown.
    """
    book = books.get(book_id)
    if book is None:
        raise ToolError(f"No book has the id {book_id}. Call search_books to find the right id, then try again.")
    if not dry_run:
        del books[book_id]
    return Removal(title=book.title, removed=not dry_run)


if __name__ == "__main__":
    if "--http" in sys.argv:
        mcp.run(transport="streamable-http")
    else:
        mcp.run()
