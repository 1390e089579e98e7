"""Chances in float32 and float16 are read to their own precision."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.sparse import csr_array

from simcore import InputError
from simcore.markov import Chain

both_widths = pytest.mark.parametrize("width", [np.float32, np.float16])


def first_row(matrix):
    return list(Chain.from_matrix(matrix, current="rows").after(1).values())


@pytest.mark.parametrize("container", [np.asarray, list, pd.DataFrame, csr_array])
def test_thirds_in_any_container(container):
    assert first_row(container(np.full((3, 3), 1 / 3, np.float32))) == [Fraction(1, 3)] * 3


@both_widths
def test_simple_fractions_are_recovered(width):
    for bottom in range(2, 21):
        for top in range(1, bottom):
            row = [Fraction(top, bottom), Fraction(bottom - top, bottom)]
            assert first_row(np.array([row, row], width)) == row


@both_widths
def test_typed_decimals_stand(width):
    row = [Fraction("0.001"), Fraction("0.999")]
    assert first_row(np.array([row, row], width)) == row


@both_widths
def test_rows_that_were_divided_by_their_sums(width):
    matrix = np.random.default_rng(1).random((40, 40)).astype(width)
    matrix /= matrix.sum(axis=1, keepdims=True)
    assert first_row(matrix) == approx(matrix[0].tolist(), rel=4 * float(np.finfo(width).eps))


@pytest.mark.parametrize(
    ("width", "third"), [(np.float16, 0.33), (np.float32, 0.33333), (float, 0.33333334)]
)
def test_a_sum_that_is_wrong_by_more_than_rounding_is_refused(width, third):
    with pytest.raises(InputError, match="must add to 1"):
        first_row(np.full((3, 3), third, width))
