"""Opening an ONNX model."""

from hashlib import sha256
from pathlib import Path
from weakref import WeakValueDictionary

import onnxruntime

from poetstudio.models import damaged

# Each of the window's threads has its own scanner and composer, but any thread may run a session.
_OPEN: "WeakValueDictionary[bytes, onnxruntime.InferenceSession]" = WeakValueDictionary()


def open_session(path: Path) -> onnxruntime.InferenceSession:
    try:
        model = path.read_bytes()
        key = sha256(model).digest()
        session = _OPEN[key] = _OPEN.get(key) or _opened(model)
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise damaged(path) from error
    return session


def _opened(model: bytes) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # its older Windows builds ignore the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are for the window
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    session.disable_fallback()
    session._model_bytes = None  # kept only to fall back on
    return session
