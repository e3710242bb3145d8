import numpy as np
import torch
from verse import HAFEZ, SAADI

from poetstudio import models
from poetstudio.prosody.reading.network import LetterNetwork, pack
from poetstudio.prosody.reading.spelling import spell, table_of
from poetstudio.trainers.scanner.network import Network, weights_in

MODEL = models.FOLDER / "scanner-fa.onnx"
TABLES = [table_of(spell(line, "fa"), "fa") for line in (*HAFEZ, *SAADI)]


def test_the_shipped_file_agrees_with_its_weights_in_floats():
    weights = weights_in(MODEL)
    network = Network(len(weights["enter.bias"]), len(weights["owners"])).eval()
    network.load_state_dict(weights)
    letters, places = pack(TABLES)
    exact = network(torch.tensor(letters)).numpy(force=True)
    for place, scores in zip(places, LetterNetwork(MODEL, "fa").read(TABLES), strict=True):
        assert (scores.rows - exact[place]).std() < 0.03 * exact[place].std()


def test_a_line_is_read_the_same_alone_and_among_others():
    network = LetterNetwork(MODEL, "fa")
    for table, together in zip(TABLES, network.read(TABLES), strict=True):
        assert np.abs(network.read([table])[0].rows - together.rows).mean() < 0.01
