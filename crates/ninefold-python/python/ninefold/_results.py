"""The results that are not grids. Their fields are those of the command line's JSON."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ninefold import _native
from ninefold._grid import Grid
from ninefold._status import OK_STATUSES


class Count(int):
    """A number of solutions: an int that records whether the count reached `limit`."""

    exact = True
    """False if the value is only a lower bound."""

    # A pickled `Batch` of counts refers to this method by name, so it cannot be renamed.
    @classmethod
    def _up_to(cls, limit: int, value: int) -> Count:
        count = cls(value)
        if value >= limit:
            count.exact = False
        return count

    def __repr__(self) -> str:
        return f"{int(self)}{'' if self.exact else '+'}"


class Technique(NamedTuple):
    """An entry of the catalogue of solving techniques."""

    name: str
    title: str
    level: str
    summary: str


class Record:
    """A result with named fields. All but `_eager_field` are computed on first access."""

    _eager_field: ClassVar[str] = "status"
    _field_names: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._field_names += tuple(cls.__annotations__)

    def __init__(self, native_record: _native.NativeRecord) -> None:
        self.__dict__ = {self._eager_field: native_record.eager_value, "_record": native_record}

    def _load_fields(self) -> dict[str, Any]:
        """Compute all fields, release the native record, and return `__dict__`."""
        loaded = self.__dict__
        if "_record" not in loaded:
            return loaded
        fields: dict[str, Any] = dict.fromkeys(self._field_names)
        fields |= loaded["_record"].create_fields()
        for name in (self._eager_field, "text", "steps"):
            if name in fields:
                fields[name] = loaded[name] if name in loaded else self._compute_field(name)
        self.__dict__ = fields
        return fields

    def _compute_field(self, name: str) -> object:
        """Compute only `text` or `steps`, which costs far less than `_load_fields`."""
        record = self.__dict__["_record"]
        return record.format_text() if name == "text" else list(map(Step, record.create_steps()))

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as data that `json.dumps` accepts."""
        fields = dict(self._load_fields())
        if "steps" in fields:
            fields["steps"] = [step.to_dict() for step in fields["steps"]]
        return fields

    # Type checkers would otherwise accept any attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if (
                name in ("text", "steps")
                and name in self._field_names
                and "_record" in self.__dict__
            ):
                return self.__dict__.setdefault(name, self._compute_field(name))
            if name.startswith("_") or name not in self._load_fields():
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            return self._load_fields()[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._field_names]

    def __getstate__(self) -> dict[str, Any]:
        return self._load_fields()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._load_fields() == other._load_fields()

    def __str__(self) -> str:
        return getattr(self, "text", None) or repr(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {getattr(self, 'text', '')}>"


class StatusRecord(Record):
    """A record that is truthy if its `status` is in `OK_STATUSES`."""

    status: str

    def __bool__(self) -> bool:
        return self.status in OK_STATUSES


class Report(StatusRecord):
    """The result of `check` without `answers`. It is truthy if the puzzle is valid.

    Its `status` is "unique", "multiple", "none" or "timeout"; under `rules_only`, "consistent" or
    "none". Lists that do not apply to it are empty.
    """

    text: str
    """The verdict and the findings, as sentences."""
    complete: bool
    """Whether every cell is filled."""
    conflicts: list[dict[str, Any]]
    """Each digit that is repeated in a house."""
    blocks: list[dict[str, Any]]
    """Each cell without a candidate, and each house without a place for a digit."""
    culprits: list[str]
    """Cells whose contents cannot all be correct."""
    typos: list[dict[str, Any]]
    """The givens that may have been mistyped, removable ones first."""
    substitutions: list[dict[str, Any]]
    """The digits that may have been misread as another digit throughout the givens."""
    mistakes: list[dict[str, Any]]
    """The player's entries that contradict the solution of the givens."""
    differences: list[str]
    """The cells in which two solutions differ."""
    additions: list[dict[str, Any]]
    """Givens that would make the solution unique."""
    cut_short: bool
    """Whether a limit stopped the search for the cause."""
    solution: str | None
    """A solution, in the one-line format."""
    other_solution: str | None
    """A second solution, if there are several."""


class Grade(StatusRecord):
    """The result of `check` with `answers`. It is truthy if the answer is correct.

    Its `status` is "correct", "incomplete" or "wrong".
    """

    text: str
    """The verdict and its reasons, as sentences."""
    other_size: bool
    """Whether the answer is a grid of another size."""
    altered: list[str]
    """The cells in which the answer contradicts the puzzle."""
    conflicts: list[dict[str, Any]]
    """Each digit that it repeats in a house."""
    blanks: list[str]
    """The cells that it leaves blank."""


class Rating(StatusRecord):
    """The difficulty of a puzzle. The fields that `only` excludes are None."""

    rating: float | None
    """The hardest step, on Sudoku Explainer's scale."""
    pearl: float | None
    """The hardest step up to the first digit placed."""
    diamond: float | None
    """The first step."""
    level: str | None
    """One of "easy", "medium", "hard", "expert" and "extreme"."""
    techniques: list[str] | None
    """The techniques that `explain` uses."""

    def __repr__(self) -> str:
        fields = self._load_fields().items()
        arguments = (f"{name}={value!r}" for name, value in fields if value is not None)
        return f"Rating({', '.join(arguments)})"


class Step(Record):
    """One deduction. A notebook renders it graphically."""

    _eager_field = "technique"

    technique: str
    """Its name in the catalogue."""
    text: str
    """The reasoning and its result."""
    eureka: str | None
    """Its chain in Eureka notation, if it has one."""
    place: list[dict[str, Any]]
    """The digits that it places, each as `{"cell": "r4c7", "digit": 5}`."""
    remove: list[dict[str, Any]]
    """The candidates that it removes. A placed digit's peers are not listed."""
    pattern: dict[str, Any]
    """The houses, cells, candidates and links that prove it."""
    position: Grid
    """The position in which it was found."""

    def to_svg(self) -> str:
        """Render the pattern on the candidates of `position`, as SVG."""
        return _native.draw_step(self.position, self._load_fields())

    _repr_svg_ = to_svg


class StepSequence(StatusRecord):
    """The fields that `Hint` and `Path` share."""

    text: str
    """The sentences of a hint, or the summary of a path."""
    steps: list[Step]
    """The deductions."""
    mistakes: list[dict[str, Any]]
    """The digits that a player placed wrongly, and the candidates that were wrongly erased."""
    contradiction: dict[str, Any] | None
    """The rule violation, if there is one."""
    puzzle: Grid
    """The position before the steps."""
    position: Grid
    """The position after the steps."""


class Hint(StepSequence):
    """The next step. A notebook renders it graphically.

    Its `status` is "open", "solved", "stuck", "none", "multiple" or "timeout". Its `position`
    lacks only the candidates that the steps list.
    """

    def _repr_html_(self) -> str:
        diagrams = [step.to_svg() for step in self.steps] or [self.puzzle.to_svg()]
        message = "" if self and self.steps else f"<p>{escape(self.text)}</p>"
        return message + "".join(diagrams)


class Path(StepSequence):
    """Every step, as far as the techniques reach. A notebook renders it graphically.

    Its `status` is "solved", "stuck", "none", "multiple" or "timeout".
    """

    level: str | None
    """The level of its hardest step, if it solves the puzzle."""
    solution: str | None
    """The solution in the one-line format, if it solves the puzzle."""
    techniques: list[str]
    """The techniques of its steps."""

    def to_html(self) -> str:
        """Render a self-contained HTML walkthrough, with a diagram for each step."""
        steps = [step._load_fields() for step in self.steps]
        return _native.draw_path(self.puzzle, steps, self.text)

    def _repr_html_(self) -> str:
        # The iframe isolates the page's CSS from the notebook's.
        page = escape(self.to_html())
        return f'<iframe srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>'

    def __str__(self) -> str:
        return "\n".join([*map(str, self.steps), self.text])
