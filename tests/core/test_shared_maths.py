import numpy as np
import pytest
from pytest import approx
from scipy import stats

from simcore import dice
from simcore.stats import batches
from simcore.stats.estimate import Estimate
from simcore.stats.histogram import Counts
from simcore.stats.sampling import PairSampler, Sampler, SamplerFamily, uniform


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 16, 17, 80, 151, 500])
def test_uniform_rolls_are_fair(sides):
    counts = np.bincount(uniform(batches.generator(1), 2_000_001, sides))
    assert len(counts) == sides
    assert sides == 1 or stats.chisquare(counts).pvalue > 1e-4


@pytest.mark.parametrize("text", ["3d10", "d2", "d{-5,0,0,9}", "2d6!", "d10000"])
def test_the_sampler_follows_its_distribution(text):
    values, chances = dice.parse(text).arrays()
    rolls = Sampler(values.astype(np.int32), chances).draw(batches.generator(1), 2_000_000)
    assert np.isin(rolls, values).all()
    counts = np.bincount(np.searchsorted(values, rolls), minlength=len(values))
    expected = chances * len(rolls)
    misfit = ((counts - expected) ** 2 / expected)[expected > 10]
    assert stats.chi2.sf(misfit.sum(), len(misfit)) > 1e-4


def test_the_sampler_finds_outcomes_rarer_than_one_table_cell():
    sampler = Sampler(np.array([0, 1, 2], np.int32), np.array([0.5, 5e-6, 0.5 - 5e-6]))
    assert np.count_nonzero(sampler.draw(batches.generator(1), 20_000_000) == 1) == approx(
        100, abs=40
    )


@pytest.mark.parametrize("text", ["d2", "2d6", "d100"])
def test_rolls_drawn_in_pairs_are_independent(text):
    values, chances = dice.parse(text).arrays()
    sampler = PairSampler(values.astype(np.uint8), chances)
    rolls = sampler.draw_rows(batches.generator(1), 3, 333_333)
    assert rolls.shape == (3, 333_333)
    first, second = np.searchsorted(values, rolls.ravel()[:-1]).reshape(-1, 2).T
    counts = np.bincount(first * len(values) + second)
    assert stats.chisquare(counts, np.outer(chances, chances).ravel() * len(first)).pvalue > 1e-4


def test_each_member_of_a_family_follows_its_own_distribution():
    members = [([7], [1]), ([0, 254], [1 / 3, 2 / 3]), ([1, 2, 3, 4], [4e-5, 0.5, 0.49991, 5e-5])]
    family = SamplerFamily([(np.array(v, np.uint8), np.array(p, float)) for v, p in members])
    chosen = np.tile(np.arange(3, dtype=np.uint8), 1_000_000)
    rolls = family.draw(batches.generator(1), chosen).reshape(-1, 3).T
    for drawn, (values, chances) in zip(rolls, members, strict=True):
        counts, expected = Counts.of(drawn), np.multiply(chances, len(drawn))
        assert counts.values.tolist() == values
        assert (abs(counts.weights - expected) < 5 * expected**0.5).all()


@pytest.mark.parametrize(
    "samples",
    [np.arange(-128, 128, dtype=np.int8).repeat(2), np.array([5, 3, 5, 5]), np.array([0, 10**12])],
)
def test_counts_hold_each_value_that_was_seen(samples):
    counts = Counts.of(samples)
    assert counts.values.repeat(counts.weights).tolist() == sorted(samples.tolist())
    assert counts.weights.all()


@pytest.mark.parametrize("hits", [0, 3, 81, 100])
def test_shares_carry_wilsons_corrected_interval(hits):
    estimate = Estimate.of_share(hits, 100)
    wilson = stats.binomtest(hits, 100).proportion_ci(method="wilsoncc")
    assert (estimate.low, estimate.high) == approx(tuple(wilson))


def test_counts_summarise_as_their_samples_do():
    samples = batches.generator(1).poisson(20, 999)
    counts = Counts.of(samples[:500]) + Counts.of(samples[500:])
    assert (counts.mean().value, counts.mean().error) == approx(
        (samples.mean(), stats.sem(samples))
    )
    assert counts.quantile(0.5).value == np.median(samples)
    assert counts.skewness() == approx(stats.skew(samples))


def test_batches_cover_each_game_once_and_report_progress():
    shares = []
    totals = batches.tally(lambda _, numbers: (list(numbers),), 10, 4, 1, progress=shares.append)
    assert totals == (list(range(10)),)
    assert shares == approx([1 / 3, 2 / 3, 1])


def test_progress_can_stop_the_work():
    played = []

    def stop(_share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        batches.tally(lambda _, numbers: (played.append(numbers),), 1000, 1, 1, 2, stop)
    assert len(played) <= 2
