"""Rounds a matrix to about 8 bits a number, and lays it out for kernel.wat."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from attnbook.maths import Array

TILE = 8  # rows


def rounded(matrix: Array, fineness: float) -> dict[str, NDArray[Any]]:
    """`fineness` is the number of steps in one standard deviation of a row.

    A row is `scale` × `weight`. If 8 bits are too few for it, it is listed in `finer`, and the next
    row of `step` × `rest` is added to it.
    """
    sizes = np.abs(matrix)
    # By the median, since a few numbers lie 30 deviations out.
    wanted = np.maximum(1.4826 * np.median(sizes, axis=1), 1e-20) / fineness
    widest = sizes.max(axis=1) / 127
    levels = np.clip(np.ceil(widest / wanted - 0.2), 1, 127).astype(np.int16)
    step = np.maximum(wanted, widest / levels).astype(np.float32)
    weight = np.rint(matrix / step[:, None]).astype(np.int16)
    finer = np.flatnonzero(levels > 1)
    weight[finer], rest = np.divmod(weight[finer], levels[finer, None])
    return {
        "weight": _tiled(weight),
        "scale": _padded(step * levels),
        "finer": finer.astype(np.int32),
        "rest": _tiled(rest),
        "step": _padded(step[finer]),
    }


def _padded(rows: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([rows, np.zeros((-len(rows) % TILE, *rows.shape[1:]), rows.dtype)])


def _tiled(rows: NDArray[Any]) -> NDArray[np.int8]:
    """[tile, pair of columns, row, 2]"""
    pairs = _padded(rows.astype(np.int8)).reshape(-1, TILE, rows.shape[1] // 2, 2)
    return np.ascontiguousarray(pairs.swapaxes(1, 2))
