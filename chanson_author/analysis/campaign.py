"""A campaign: every solver on every case, track and seed, each run giving one row."""

import inspect
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import get_args

import pandas as pd

from chanson_author._cache import fingerprint
from chanson_author.analysis.cases import Case
from chanson_author.analysis.crews import Crew, dask_crew, local_crew
from chanson_author.analysis.rows import frame_of, store_row, stored_rows
from chanson_author.analysis.supervisor import usable_cores
from chanson_author.analysis.trials import Row, Track, Trial
from chanson_author.errors import ChansonError, InputError
from chanson_author.solvers import registry
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.registry import Solver
from chanson_author.solvers.running import check_budget

_POLL_SECONDS = 0.1


def run_campaign(
    cases: Iterable[Case],
    solvers: Sequence[str] | Mapping[str, str | Solver] = ("auto", "backtrack", "cpsat"),
    *,
    tracks: Sequence[Track] = ("first", "quality"),
    seeds: int | Iterable[int] = 1,
    time_limit: float | None = 1.0,
    work_limit: int | None = None,
    threads: int | None = None,
    store: str | Path | None = None,
    resume: bool = True,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    cancel: threading.Event | None = None,
) -> pd.DataFrame:
    """One row a run. `solvers` are names, or a mapping from labels to names or to functions.

    Each row is added to the file `store` as it comes, and a run already there is not made again.
    `scheduler` is the address of a Dask cluster. `progress` gets the runs done and the runs in all.
    Setting `cancel`, or Ctrl-C, gives the rows so far, with `attrs["stopped"]` true.
    """
    cases = list(cases)
    seeds = list(range(seeds) if isinstance(seeds, int) else dict.fromkeys(map(int, seeds)))
    named = _named(solvers)
    threads = min(2, usable_cores()) if threads is None else threads
    check_budget(time_limit, work_limit, threads)
    if time_limit is None and work_limit is None:
        raise InputError("A campaign needs a time limit or a work limit.")
    _check_plan(cases, named, tracks, seeds, workers)
    budget = {"time_limit": time_limit, "work_limit": work_limit, "threads": threads}
    runs = [
        _Run(case, label, named[label], track, budget | {"seed": seed})
        for label, case, track, seed in product(named, cases, dict.fromkeys(tracks), seeds)
    ]
    ledger = _Ledger(len(runs), None if store is None else Path(store), progress)
    earlier = stored_rows(ledger.store) if ledger.store else {}
    try:
        with dask_crew(scheduler) if scheduler else local_crew(workers, threads) as crew:
            pending = ledger.pending(runs, earlier if resume else {})
            _work_through(pending, crew, ledger, cancel or threading.Event())
    except KeyboardInterrupt:
        pass
    frame = frame_of(row for _, row in sorted(ledger.rows.items()))
    frame.attrs.update(stopped=len(frame) < len(runs), resumed=ledger.resumed)
    return frame


def _named(solvers: Sequence[str] | Mapping[str, str | Solver]) -> dict[str, str | Solver]:
    """A worker knows the built-in names; a registered function must be sent to it."""
    listed = [solvers] if isinstance(solvers, str) else solvers
    named: dict[str, str | Solver] = {}
    named.update(listed if isinstance(listed, Mapping) else {_label(s): s for s in listed})
    for label, solver in named.items():
        if isinstance(solver, str):
            registry.check_solver(solver)
            named[label] = registry._registered.get(solver, solver)
    return named


def _label(solver: object) -> str:
    return solver if isinstance(solver, str) else getattr(solver, "__name__", str(solver))


def _check_plan(
    cases: list[Case],
    solvers: Mapping[str, object],
    tracks: Sequence[str],
    seeds: list[int],
    workers: int,
) -> None:
    counts = {"case": len(cases), "solver": len(solvers), "track": len(tracks), "seed": len(seeds)}
    for name, count in (counts | {"worker": workers}).items():
        if count < 1:
            raise InputError(f"A campaign needs at least one {name}.")
    if not all(isinstance(case, Case) for case in cases):
        raise InputError("Make the cases with load_cases(path), or Case(name, text or problem).")
    if len({case.name for case in cases}) < len(cases):
        raise InputError("Each case needs a name of its own.")
    if not set(tracks) <= set(get_args(Track)):
        raise InputError(f"The tracks are a list from: {', '.join(get_args(Track))}.")


@dataclass(frozen=True)
class _Run:
    case: Case
    label: str
    solver: str | Solver
    track: Track
    budget: Row

    @property
    def is_from_text(self) -> bool:
        return self.track not in ("first", "quality")

    @property
    def loads(self) -> str:
        """Runs that load the same code may follow one another in one process."""
        kind = self.solver if isinstance(self.solver, str) else type(self.solver).__name__
        return f"{getattr(self.solver, '__qualname__', kind)} {self.is_from_text}"

    def heading(self) -> Row:
        """What is run. Two runs with the same `key` are the same run."""
        facts = asdict(self.case.facts)
        fault, is_contradictory = facts.pop("fault"), facts.pop("is_contradictory")
        if self.is_from_text and isinstance(self.case.source, Problem):
            fault = f"The track '{self.track}' needs an excerpt's text."
        row = {"case": self.case.name, "solver": self.label, "track": self.track}
        row |= self.budget | facts | {"relaxed": " ".join(self.case.facts.relaxed)}
        row["solver_hash"] = _solver_hash(self.solver)
        if fault:
            row |= {"status": "skipped" if is_contradictory else "invalid", "message": fault}
        return row | {"key": fingerprint(repr(row))}

    def trial(self) -> Trial:
        case = self.case
        text = {"text": case.source, "rules": case.rules, "language": case.language}
        source = text | {"song": case.song} if self.is_from_text else replace(case.problem())
        return Trial(source, self.solver, self.track, self.budget)


@cache
def _built_in_hash() -> str:
    return fingerprint(*sorted(Path(registry.__file__).parent.glob("*.py")))


def _solver_hash(solver: object) -> str:
    """Changes when the solver's code does, so that an edited solver is run again."""
    return fingerprint(_built_in_hash(), _described(solver))


def _described(thing: object, depth: int = 4) -> str:
    """Code and settings as text that is the same in every process."""
    if inspect.iscode(thing):
        parts: list[object] = [thing.co_code, thing.co_names, *thing.co_consts]
    elif inspect.isfunction(thing):
        known = inspect.getclosurevars(thing)
        is_own = thing.__module__ == "__main__"
        parts = [thing.__code__, thing.__defaults__, *known.nonlocals.values()]
        parts += known.globals.values() if is_own else ()
    elif isinstance(thing, Mapping):
        parts = [*thing.keys(), *thing.values()]
    elif callable(thing) and not inspect.isclass(thing) and hasattr(thing, "__dict__"):
        parts = [type(thing).__call__, vars(thing), getattr(thing, "keywords", None)]
    else:
        return re.sub(r" at 0x\w+", "", repr(thing))
    return ",".join(_described(part, depth - 1) for part in parts) if depth >= 0 else ""


@dataclass
class _Ledger:
    total: int
    store: Path | None
    progress: Callable[[int, int], None] | None
    rows: dict[int, Row] = field(default_factory=dict)
    resumed: int = 0

    def pending(self, runs: list[_Run], earlier: dict[str, Row]) -> Iterator[tuple[int, _Run, Row]]:
        for place, run in enumerate(runs):
            heading = run.heading()
            if heading["key"] in earlier:
                self.resumed += 1
                self.add(place, earlier[heading["key"]], is_new=False)
            elif "status" in heading:
                self.add(place, heading)
            else:
                yield place, run, heading

    def add(self, place: int, row: Row, *, is_new: bool = True) -> None:
        if is_new and self.store is not None:
            store_row(self.store, row)
        self.rows[place] = row
        if self.progress is not None:
            self.progress(len(self.rows), self.total)


def _work_through(
    pending: Iterator[tuple[int, _Run, Row]], crew: Crew, ledger: _Ledger, cancel: threading.Event
) -> None:
    under_way: dict[Future[Row | None], tuple[int, Row]] = {}
    while not cancel.is_set():
        if len(under_way) < crew.capacity() and (following := next(pending, None)):
            place, run, heading = following
            under_way[crew.submit(run.trial(), run.loads)] = place, heading
        elif not under_way:
            return
        else:
            for future in wait(under_way, _POLL_SECONDS, FIRST_COMPLETED).done:
                place, heading = under_way.pop(future)
                try:
                    row = future.result()
                except Exception as error:  # A solver's own failure is a row; this is the crew's.
                    raise ChansonError(
                        f"The campaign's workers failed: {error!r}. With a store, it can resume."
                    ) from error
                ledger.add(place, heading | (row or {}))
