"""Where cells run: here in turn, in processes side by side, or on a cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lexspace.paper.cells import Cell, CellContext, Outcome, run_cell
from lexspace.runtime.cluster import map_tasks
from lexspace.runtime.memory import available_bytes
from lexspace.runtime.threads import thread_count

_BYTES_PER_CELL = 3_000_000_000


def run_cells(
    cells: Sequence[Cell], context: CellContext, scheduler: str | None
) -> Iterator[tuple[Cell, Outcome]]:
    """Each cell with its outcome, as they finish."""
    if scheduler is not None:
        return map_tasks(run_cell, cells, scheduler=scheduler, shared=context)
    workers = min(len(cells), thread_count(), available_bytes() // _BYTES_PER_CELL)
    if workers <= 1:
        return (run_cell(context, cell) for cell in cells)
    return _in_processes(cells, replace(context, threads=thread_count() // workers), workers)


def _in_processes(
    cells: Sequence[Cell], context: CellContext, workers: int
) -> Iterator[tuple[Cell, Outcome]]:
    """Not threads: SME's many short calls to a GPU would queue for Python's lock."""
    from joblib import Parallel, delayed

    def only_for(cell: Cell) -> CellContext:
        return replace(context, lexicons={cell.graph: context.lexicons[cell.graph]})

    pool = Parallel(workers, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    yield from pool(delayed(run_cell)(only_for(cell), cell) for cell in cells)
