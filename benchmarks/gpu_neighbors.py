"""Batch neighbours on a GPU and on the CPU: python -m benchmarks.gpu_neighbors"""

import time

import cupy
import numpy as np

import lexspace
from lexspace.linalg.topk import top_k


def main() -> None:
    print(cupy.cuda.runtime.getDeviceProperties(0)["name"].decode())
    matrix, cosines = lexspace.embed("wordnet").matrix, {}
    for device in ("cuda", "cpu"):
        for _ in range(2):  # the first run compiles
            started = time.perf_counter()
            cosines[device] = top_k(matrix, matrix[:10_000], 10, device=device).cosines
        print(f"10 neighbours of 10,000 words, {device}: {time.perf_counter() - started:.2f} s")
    print(f"largest difference in cosines: {np.abs(cosines['cuda'] - cosines['cpu']).max():.1e}")


if __name__ == "__main__":
    main()
