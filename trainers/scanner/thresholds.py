"""Shows the thresholds in a scanner's file, and sets those that are given.

python -m poetstudio.trainers.scanner.thresholds MODEL [NAME=VALUE ...]
"""

import json
import sys
from pathlib import Path

import onnx

from poetstudio.prosody.thresholds import Thresholds
from poetstudio.storage import write_atomically


def change(path: Path, **values: float) -> Thresholds:
    model = onnx.load_from_string(path.read_bytes())
    about = {each.key: each.value for each in model.metadata_props}
    thresholds = Thresholds(**json.loads(about.get("thresholds", "{}")) | values)
    if values:
        onnx.helper.set_model_props(model, about | {"thresholds": json.dumps(thresholds._asdict())})
        write_atomically(path, model.SerializeToString())
    return thresholds


if __name__ == "__main__":
    given = (argument.split("=") for argument in sys.argv[2:])
    print(change(Path(sys.argv[1]), **{name: float(value) for name, value in given}))
