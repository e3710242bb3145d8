from random import Random

import numpy as np
import pytest
import xgboost

from poetstudio.trees import Trees


def trained(options, classes):
    chance = np.random.default_rng(1)
    table = chance.integers(-3, 4, (900, 6)).astype(np.float32)  # values that lie on thresholds
    labels = (np.abs(table[:, 0] * table[:, 1] + table[:, 2]) // 2).clip(0, classes - 1)
    table[chance.random(table.shape) < 0.15] = np.nan
    rows = xgboost.DMatrix(table[:600], labels[:600])
    return xgboost.train(options | {"nthread": 1}, rows, 25), table


@pytest.mark.parametrize(
    ("options", "classes"),
    [
        ({"objective": "binary:logistic"}, 2),
        ({"objective": "binary:logistic", "gamma": 1e9}, 2),  # trees that are one leaf
        ({"objective": "multi:softprob", "num_class": 5}, 5),
    ],
)
def test_the_chances_are_xgboosts_own(options, classes):
    booster, table = trained(options, classes)
    expected = booster.inplace_predict(table).reshape(len(table), -1)
    chances = Trees(bytes(booster.save_raw("ubj"))).chances(table)
    assert np.allclose(chances[:, -expected.shape[1] :], expected, atol=1e-5)


def test_damaged_trees_are_refused_or_still_run():
    booster, table = trained({"objective": "binary:logistic", "max_depth": 2}, 2)
    saved, chance = bytes(booster.save_raw("ubj")), Random(1)
    for broken in (b"", b"{}", b"[#i\1" * 9999, saved[:-1], saved[: len(saved) // 2]):
        with pytest.raises(ValueError):
            Trees(broken)
    for _ in range(200):
        broken = bytearray(saved)
        broken[chance.randrange(len(saved))] = chance.randrange(256)
        try:
            assert Trees(bytes(broken)).chances(table[:9]).shape == (9, 2)
        except ValueError:
            continue
