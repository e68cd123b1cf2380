"""Rounds a matrix to about 8 bits a number, and lays it out for kernel.wat."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from attnbook.maths import Array

TILE = 8  # rows


def rounded(matrix: Array, fineness: float, slack: float = 0.2) -> dict[str, NDArray[Any]]:
    """`fineness` is the number of steps wanted in one standard deviation of a row.

    A row is `scale` × `weight` × `columns`. Where 8 bits would make a step too long by more than
    the share `slack`, the row is listed in `finer`, and the next row of `step` × `rest` is added.
    """
    # A column of small numbers often meets a huge component, so it needs steps of its own size.
    columns = _short(np.maximum(np.sqrt(np.square(matrix).mean(axis=0, dtype=float)), 1e-10))
    matrix = matrix / columns
    sizes = np.abs(matrix)
    # By the median, since a few numbers lie 30 deviations out.
    wanted = np.maximum(1.4826 * np.median(sizes, axis=1), 1e-20) / fineness
    widest = sizes.max(axis=1) / 127
    levels = np.clip(np.ceil(widest / wanted - slack), 1, 127).astype(np.int16)
    step = _short(np.maximum(wanted, widest / levels))
    weight = np.rint(matrix / step[:, None]).astype(np.int16)
    finer = np.flatnonzero(levels > 1)
    weight[finer], rest = np.divmod(weight[finer], levels[finer, None])
    return {
        "columns": columns,
        "weight": _tiled(weight),
        "scale": _padded(step * levels),
        "finer": finer.astype(np.int32),
        "rest": _tiled(rest),
        "step": _padded(step[finer]),
    }


def _short(scales: Array) -> NDArray[np.float32]:
    """Rounded up to their first two bytes, so that they compress."""
    return ((scales.astype(np.float32).view(np.uint32) + 0xFFFF) & 0xFFFF0000).view(np.float32)


def _padded(rows: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([rows, np.zeros((-len(rows) % TILE, *rows.shape[1:]), rows.dtype)])


def _tiled(rows: NDArray[Any]) -> NDArray[np.int8]:
    """[tile, pair of columns, row, 2]"""
    pairs = _padded(rows.astype(np.int8)).reshape(-1, TILE, rows.shape[1] // 2, 2)
    return np.ascontiguousarray(pairs.swapaxes(1, 2))
