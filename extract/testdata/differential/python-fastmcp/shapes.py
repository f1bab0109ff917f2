from dataclasses import dataclass
from enum import Enum
from typing import Annotated, NotRequired, Optional, TypedDict

from pydantic import BaseModel, Field, computed_field


class Oven(str, Enum):
    """Where the bread is baked."""

    DECK = "deck"
    RACK = "rack"


class Loaf(BaseModel):
    """One loaf."""

    name: str = Field(description="What the label says")
    grams: int = Field(500, gt=0, alias="weightInGrams")
    oven: Oven = Oven.DECK

    @computed_field
    @property
    def heavy(self) -> bool:
        """Whether it needs a box."""
        return self.grams > 900


class Step(BaseModel):
    text: str
    then: Optional["Step"] = None


class Tally(TypedDict):
    """Counts for a day."""

    baked: Annotated[int, Field(description="Loaves out of the oven")]
    sold: NotRequired[int]


@dataclass
class Shift:
    baker: str
    hours: float = 8.0


class Rota:
    lead: str
    size: int = 2
