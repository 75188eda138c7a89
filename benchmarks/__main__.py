"""Time every command and its Python call beside a rival, and write those rows in the docs."""

import argparse
import importlib
import json
import os
import re
from dataclasses import asdict
from pathlib import Path

from benchmarks.harness import Job, prepare, time_call, time_command
from benchmarks.pages import markdown, read_table, write_table

AREAS = (
    "embedding",
    "methods",
    "refining",
    "lexicons",
    "graph_files",
    "ontologies",
    "thesauri",
    "files",
    "queries",
    "texts",
    "senses",
    "scale",
)
_HEADER = [
    "Job", "Input", "Rival", "Python: ours / rival", "ratio", "Process: ours / rival", "ratio",
    "Peak MB: ours / rival", "Score: ours / rival",
]  # fmt: skip


def measure(job: Job) -> dict:
    prepare(job)
    timings = {
        "ours": job.ours and time_call(job.ours),
        "command": job.command and time_command(job.command),
        "rival": job.rival and time_call(job.rival),
    }
    return {side: asdict(timing) for side, timing in timings.items() if timing}


def row(job: Job, result: dict) -> list[str]:
    ours, command, rival = (result.get(side, {}) for side in ("ours", "command", "rival"))

    def both(mine: dict, field: str, show) -> str:
        values = [side[field] for side in (mine, rival) if side.get(field) is not None]
        return " / ".join(map(show, values)) if mine else ""

    def seconds(mine: dict, field: str) -> list[str]:
        ratio = f"**{rival[field] / mine[field]:.1f}**" if mine and rival else ""
        return [
            both(
                mine,
                field,
                lambda s: f"{s:.0f}" if s >= 100 else f"{s:#.2g}" if s < 1 else f"{s:.1f}",
            ),
            ratio,
        ]

    return [
        job.name,
        job.size,
        job.rival_name,
        *seconds(ours, "seconds"),
        *seconds(command, "process_seconds"),
        both(command or ours, "peak_bytes", lambda size: f"{size / 1e6:,.0f}"),
        both(ours, "quality", "{:.1f}".format),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the inputs (8 GB) and the timings")
    parser.add_argument("--only", default="", help="a pattern for 'area: job, input'")
    parser.add_argument("--again", action="store_true", help="repeat jobs that have a timing")
    arguments = parser.parse_args()
    jobs = {
        f"{area}: {job.name}, {job.size}": job
        for area in AREAS
        for job in importlib.import_module(f"benchmarks.{area}").JOBS
    }
    arguments.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(arguments.folder)
    store = Path("timings.json")
    results = json.loads(store.read_text()) if store.exists() else {}
    for key, job in jobs.items():
        if re.search(arguments.only, key) and (arguments.again or key not in results):
            results[key] = measure(job)
            store.write_text(json.dumps(results, indent=1))
            print(" | ".join(row(job, results[key])), flush=True)
    documented = {tuple(cells[:2]): cells for cells in read_table("benchmarks.md", "speed")}
    rows = [
        row(job, results[key]) if key in results else documented.get((job.name, job.size))
        for key, job in jobs.items()
    ]
    write_table("benchmarks.md", "speed", markdown(_HEADER, filter(None, rows), text_columns=3))


main()
