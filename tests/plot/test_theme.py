from itertools import combinations

import numpy as np
import pytest
from pictures.contrast import contrast, linear

from attnbook.plot.theme import PALETTES

ROLES = ["query", "key", "value", "weight", "context"]
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def difference(a, b, vision):
    """CIE76 ΔE, where about 2 is just noticeable."""
    x, y, z = np.subtract(*(np.cbrt(TO_XYZ @ np.clip(vision @ linear(c), 0, 1)) for c in (a, b)))
    return np.linalg.norm([116 * y, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_labels_have_aa_contrast(palette):
    pairs = [(role, "paper") for role in [*ROLES, "ink", "muted"]] + [("ink", "heat")]
    assert [pair for pair in pairs if contrast(*map(palette.get, pair)) < 4.5] == []


@pytest.mark.parametrize("vision", VISIONS.values(), ids=VISIONS)
@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_the_roles_stay_apart_for_colour_blind_readers(palette, vision):
    apart = {pair: difference(*map(palette.get, pair), vision) for pair in combinations(ROLES, 2)}
    assert {pair: round(gap) for pair, gap in apart.items() if gap < 15} == {}


def test_these_measures_reject_bad_colours():
    assert contrast("#cccccc", "#ffffff") < 4.5
    assert difference("#d62728", "#2ca02c", VISIONS["deutan"]) < 15


def test_each_light_colour_names_one_role():
    assert len(set(PALETTES["light"].values())) == len(PALETTES["light"])
    assert PALETTES["light"].keys() == PALETTES["dark"].keys()
