import enum
from datetime import date
from typing import Annotated, Any, Generic, Literal, Optional, TypeVar, Union

import pydantic
from pydantic import AfterValidator, AliasGenerator, BaseModel, BeforeValidator, ConfigDict, Field, RootModel, create_model
from pydantic.alias_generators import to_pascal
from pydantic.fields import FieldInfo
from typing_extensions import TypedDict

T = TypeVar("T")
UNITS = ("metric", "imperial")
Unit = Literal[UNITS]
Maybe = Annotated[Optional[T], Field(description="May be left out")]
Rows = list[dict[str, T]]
Colour = enum.Enum("Colour", {"RED": "red", "BLUE": "blue"}, type=str)
Header = TypedDict("Header", {"content-type": str, "size": int}, total=False)


def same(value):
    return value


def described(text, **bounds):
    return Field(None, description=text, **bounds)


class Validated(BaseModel):
    """A bound written after a validator, or on a union, stays under pydantic's own name."""

    before: Annotated[int, BeforeValidator(same), Field(ge=1)]
    assigned: Annotated[int | None, AfterValidator(same)] = Field(ge=1)
    either: int | str = Field(le=9)
    several: list[str] | str | None = Field(min_length=1)
    anything: Any = Field(max_length=3)


class Level(enum.Enum):
    LOW = "low"
    MINIMAL = "low"
    HIGH = "high"


class Aliases(BaseModel):
    unit: Unit
    wider: Literal[Unit, "nautical"]
    starred: Literal[*UNITS]
    level: Literal[Level.LOW, Level.HIGH]
    levels: list[Level] = [Level.LOW]
    count: Maybe[int] = None
    rows: Rows[float]
    colour: Colour
    header: Header
    made: Optional[int] = described("From a helper", ge=2)
    day: date
    list: Optional[str] = None

    def date(self): ...


class Box(BaseModel, Generic[T]):
    """Holds one thing."""

    thing: T


class Labelled(Box[str]):
    label: str = ""


class Pair[A, B](BaseModel):
    left: A
    right: B


class Stamped:
    stamp: int = 0


class Tags(RootModel):
    root: list[str] = Field(min_length=1)


@pydantic.dataclasses.dataclass
class Span:
    start: int = Field(0, ge=0, description="First line")


class Inherited(Stamped, BaseModel):
    model_config = ConfigDict(alias_generator=AliasGenerator(validation_alias=to_pascal), json_schema_extra=lambda schema: schema.pop("title"))

    class Inner(BaseModel):
        depth: int

    inner_part: Inner
    box: Box[int]
    labelled: Labelled
    pair: Pair[int, str]
    tags: Tags
    span: Span
    tagged: Optional[Annotated[Union["On", "Off"], Field(discriminator="state")]] = None


class On(BaseModel):
    state: Literal["on"]


class Off(BaseModel):
    state: Literal["off"]


Copied = create_model("Copied", **{name: (info.annotation, info) for name, info in Aliases.model_fields.items() if name == "made"})
Informed = create_model("Informed", size=(int, FieldInfo(default=3, description="By FieldInfo")))
