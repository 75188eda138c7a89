"""The sparse product on a GPU. cuSPARSE wants column-major panels, which waste its bandwidth."""

from functools import cached_property

import cupy
import numpy as np

from lexspace.runtime.arrays import DeviceArray, Sparse

_WARP, _WARPS_PER_BLOCK = 32, 4
_COLUMNS_PER_WARP = 4 * _WARP

# A warp sums 128 columns of one row, four a thread. Long rows start first, so that a hub does
# not finish alone.
_MULTIPLY = cupy.RawKernel(
    r"""
    extern "C" __global__ void multiply(
        const long long* __restrict__ starts, const int* __restrict__ indices,
        const float* __restrict__ weights, const int* __restrict__ order,
        const float4* __restrict__ dense, float4* __restrict__ out, long long rows, long long width)
    {
        long long turn = (long long)blockIdx.x * blockDim.y + threadIdx.y;
        if (turn >= rows) return;
        long long row = order[turn], column = blockIdx.y * 32 + threadIdx.x;
        float4 sum = {0, 0, 0, 0};
        long long stop = starts[row + 1];
        #pragma unroll 8
        for (long long entry = starts[row]; entry < stop; entry++) {
            float weight = weights[entry];
            float4 value = dense[indices[entry] * width + column];
            sum.x += weight * value.x; sum.y += weight * value.y;
            sum.z += weight * value.z; sum.w += weight * value.w;
        }
        __stcs(out + row * width + column, sum);
    }
    """,
    "multiply",
)


class CudaRows:
    """A SciPy CSR array, copied to the GPU for products with dense float32 matrices."""

    def __init__(self, matrix: Sparse) -> None:
        self.shape, self._host = matrix.shape, matrix
        lengths = np.diff(matrix.indptr)
        order = np.argsort(-np.log2(lengths // 16 + 1).astype(np.int8), kind="stable")
        self._arrays = (
            cupy.asarray(matrix.indptr, np.int64),
            cupy.asarray(matrix.indices, np.int32),
            cupy.asarray(matrix.data, np.float32),
            cupy.asarray(order, np.int32),
        )

    @cached_property
    def transposed(self) -> "CudaRows":
        return CudaRows(self._host.T.tocsr())

    def multiply(self, panel: DeviceArray, out: DeviceArray) -> DeviceArray:
        """out = self @ panel, where both are C-ordered and a multiple of 128 columns wide."""
        rows, columns = out.shape
        grid = -(-rows // _WARPS_PER_BLOCK), columns // _COLUMNS_PER_WARP
        sizes = np.int64(rows), np.int64(columns // 4)
        _MULTIPLY(grid, (_WARP, _WARPS_PER_BLOCK), (*self._arrays, panel, out, *sizes))
        return out

    def __matmul__(self, dense: DeviceArray) -> DeviceArray:
        columns = dense.shape[1]
        panel = cupy.zeros((len(dense), columns + -columns % _COLUMNS_PER_WARP), np.float32)
        panel[:, :columns] = dense
        out = cupy.empty((self.shape[0], panel.shape[1]), np.float32)
        return self.multiply(panel, out)[:, :columns]
