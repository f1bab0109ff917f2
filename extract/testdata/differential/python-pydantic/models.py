from __future__ import annotations

import dataclasses
import datetime as dt
import decimal
import enum
import pathlib
import typing as t
import uuid
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, NewType, Optional, TypeVar, Union

import pydantic
from annotated_types import Ge, Len, MaxLen
from pydantic import AfterValidator, AliasChoices, BaseModel, ConfigDict, Field, RootModel, StringConstraints
from pydantic.alias_generators import to_camel
from pydantic.json_schema import SkipJsonSchema, WithJsonSchema
from typing_extensions import NotRequired, Required, TypedDict

T = TypeVar("T")
ShelfId = NewType("ShelfId", int)
Slug = Annotated[str, StringConstraints(pattern="^[a-z]+$", max_length=20)]
LIMIT = 50


class Scalars(BaseModel):
    """Every scalar.

    The docstring is dedented.
    """

    day: dt.date
    moment: dt.datetime
    clock: dt.time
    span: dt.timedelta
    key: uuid.UUID
    path: pathlib.Path
    raw: bytes
    link: pydantic.HttpUrl
    any_link: pydantic.AnyUrl
    secret: pydantic.SecretStr
    positive: pydantic.PositiveInt
    share: pydantic.NonNegativeFloat
    strict: pydantic.StrictBool
    shelf_id: ShelfId
    anything: Any
    thing: object
    nothing: None = None
    utf8_name2x: str = "a"
    registry: ClassVar[dict] = {}
    _hidden: int = 0


class Containers(BaseModel):
    items: list
    names: t.List[str] = ["a"]
    pair: tuple[int, str] = (1, "a")
    many: tuple[float, ...]
    unique: set[int]
    frozen: frozenset[str]
    sequence: Sequence[bool]
    bag: dict
    open_map: dict[str, Any] = {}
    counts: Mapping[str, int]
    by_size: dict[Size, int]
    by_letter: dict[Literal["a", "b"], int]
    either: Union[int, str, None]
    repeated: Optional[Union[str, None, str]] = None
    none_first: None | int = None
    mixed: Literal["a", 1, None]
    flags: Literal[True, False]


class Size(enum.IntEnum):
    SMALL = 1
    LARGE = enum.auto()


class Tone(enum.StrEnum):
    LIGHT = enum.auto()
    DARK = "very dark"

    def describe(self):
        return self.value


class Bounds(BaseModel):
    count: int = Field(default=10, ge=1, le=LIMIT, multiple_of=2, title="How many", examples=[2])
    ratio: float | None = Field(None, gt=0, lt=1, description=f"Below {LIMIT}")
    tags: list[Slug] = Field(default_factory=list, min_length=1, max_length=5)
    old: list[str] = Field(..., min_items=2)
    table: dict[str, int] = Field(max_length=3)
    slug: Annotated[Slug, Field(description="Outer"), AfterValidator(str.lower)] = "a"
    inside: Annotated[int, Field(default=5, description="Default inside")]
    marks: Annotated[list[int], Len(1, 3)]
    floor: Annotated[int, Ge(3)]
    short: Annotated[str, MaxLen(3)] | None = None
    small: pydantic.conint(ge=0, lt=5)
    code: pydantic.constr(min_length=2, pattern="^x")
    few: pydantic.conlist(int, max_length=2)
    extra: str = Field("a", json_schema_extra={"enum": ["a", "b"]}, deprecated=True)
    legacy: str = Field("a", example="b")
    replaced: Annotated[str, WithJsonSchema({"type": "string", "format": "color"})]
    skipped: SkipJsonSchema[int] = 0
    not_null: str | SkipJsonSchema[None] = None
    size: Size = Field(Size.LARGE, description="Beside a reference")
    tone: Optional[Tone] = Tone.LIGHT


class Base(BaseModel):
    """Not inherited."""

    model_config = ConfigDict(extra="forbid", alias_generator=to_camel)

    first_name: str
    page_size: int = 1


class Derived(Base):
    own_field: str = Field(alias="own")
    page_size: int = Field(2, description="Overridden in place")
    chosen: str = Field("", validation_alias=AliasChoices("one", "two"))


class OldConfig(BaseModel, extra="allow"):
    value: int

    class Config:
        title = "Renamed"
        json_schema_extra = {"examples": [{"value": 1}]}


class Documented(BaseModel):
    model_config = {"use_attribute_docstrings": True, "alias_generator": lambda name: name.upper()}

    depth: int
    """How deep to go."""


class Page(BaseModel, Generic[T]):
    rows: list[T]
    best: T | None = None


class Names(RootModel[list[str]]):
    """Some names."""


class Tree(BaseModel):
    label: str
    children: list[Tree] = []


class Cat(BaseModel):
    kind: Literal["cat"]


class Dog(BaseModel):
    kind: Literal["dog", "hound"] = "dog"


@dataclasses.dataclass
class Point:
    """A place."""

    x: int
    y: int = 0
    labels: list[str] = dataclasses.field(default_factory=list)
    z: int = dataclasses.field(default=1, metadata={"description": "Height"})


class Filter(TypedDict, total=False):
    query: Required[str]
    limit: int


class Sorted(Filter):
    order: str
    descending: NotRequired[Annotated[bool, Field(description="Largest first")]]


class Range(NamedTuple):
    low: int
    high: int = 9


class Composite(BaseModel):
    pet: Cat | Dog = Field(discriminator="kind")
    page: Page[Cat]
    numbers: Page[int]
    names: Names
    tree: Tree
    point: Point
    filter: Sorted
    range: Range
    dog: Dog = Dog(kind="hound")


class Priced(BaseModel):
    price: Annotated[decimal.Decimal, WithJsonSchema({"type": "number"})]
