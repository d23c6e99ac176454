"""What every benchmark prints: one line of JSON for each figure, with the result of each round."""

import json
import statistics
from dataclasses import asdict, dataclass

TABLE_HEAD = "| Measurement | Median | Range | Rounds |\n|---|--:|--:|--:|"


@dataclass(frozen=True)
class Figure:
    what: str
    unit: str
    samples: list[float]
    # A median below this fails the run.
    least: float | None = None

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    def falls_short(self) -> bool:
        return self.least is not None and self.median < self.least

    def row(self) -> str:
        low, high = rounded(min(self.samples)), rounded(max(self.samples))
        spread = f"{low} to {high}" if len(self.samples) > 1 else ""
        unit = self.unit if self.unit in ("", "×") else f" {self.unit}"
        return f"| {self.what} | {rounded(self.median)}{unit} | {spread} | {len(self.samples)} |"


def rounded(value: float) -> str:
    """A count in full, and anything else to three digits."""
    if isinstance(value, int):
        return f"{value:,}"
    short = f"{value:#.3g}"
    return f"{float(short):,.0f}" if float(short) >= 100 else short


def report(what: str, unit: str, samples: list[float], least: float | None = None) -> None:
    print(json.dumps(asdict(Figure(what, unit, samples, least))), flush=True)
