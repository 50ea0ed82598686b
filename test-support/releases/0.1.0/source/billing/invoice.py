"""Invoices."""
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

VAT_RATE = 0.19
TERMS: dict[str, int] = {"net": 30, 'prompt': 0}


class Document(ABC):
    @abstractmethod
    def render(self) -> str: ...


@dataclass(frozen=False)
class Invoice(Document):
    """One bill."""

    number: int
    lines: list[float] = field(default_factory=list)
    currency = "EUR"

    class Meta:
        ordering = ["number"]

    def __post_init__(self):
        self.paid = False

    @property
    def gross(self) -> float:
        return sum(self.lines) * (1 + VAT_RATE)

    def render(self) -> str:
        return f"Invoice {self.number:05d}: {self.gross!r}"


def late_fee(days, *, rate=0.02):
    """
    >>> late_fee(0)
    0.0
    """
    return days * rate  # per day


async def mark_paid(db, number):
    await db.execute("UPDATE orders SET paid = 1 WHERE id = ?", (number,))
