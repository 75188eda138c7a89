"""Make the README's picture of the explorer.

python -m benchmarks.screenshot wordnet.safetensors spacy-lg.bin
"""

import io
import shutil
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import sync_playwright

from lexspace import load_lexicon, load_vectors
from lexspace.explorer.answers import Explorer
from lexspace.explorer.server import serving
from lexspace.io.output import atomic_path
from lexspace.io.vectors.names import named_sources

_PICTURE = Path(__file__).parent.parent / "docs" / "images" / "explorer.png"


@click.command()
@click.argument("vectors", nargs=-1, required=True)
@click.option("--query", default="word=bank&other=river", show_default=True)
@click.option("-o", "--output", default=_PICTURE, type=Path)
def main(vectors: tuple[str, ...], query: str, output: Path) -> None:
    """Photograph the explorer showing VECTORS and WordNet, in the Chromium on the PATH."""
    sets = {name: load_vectors(path) for name, path in named_sources(vectors).items()}
    with serving(Explorer(sets, load_lexicon("wordnet"))) as address, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 864}, device_scale_factor=1.5)
        page.goto(f"{address}?{query}")
        page.wait_for_selector("#map text")
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    with atomic_path(output) as partial:
        # A palette makes the file a third of the size.
        picture.quantize(256).save(partial, optimize=True)


if __name__ == "__main__":
    main()
