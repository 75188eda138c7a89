import numpy as np
import pytest
from graphs import cosines, lexicon_of, random_pairs

import lexspace

cupy = pytest.importorskip("cupy", reason="needs CuPy and a GPU")
pytestmark = pytest.mark.skipif(not cupy.cuda.is_available(), reason="needs a GPU")


@pytest.mark.parametrize("options", [{"dim": 40, "anchors": 900}, {"dim": "full"}])
@pytest.mark.parametrize("preset", ["default", "paper"])
def test_the_gpu_agrees_with_the_cpu(preset, options):
    lexicon = lexicon_of(random_pairs(1500, 4, groups=15))
    cpu, gpu = (
        lexspace.embed(lexicon, exact=True, preset=preset, device=device, **options)
        for device in ("cpu", "cuda")
    )
    np.testing.assert_allclose(cosines(gpu.matrix), cosines(cpu.matrix), atol=5e-3)
