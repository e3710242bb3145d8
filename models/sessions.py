"""Opening an ONNX model."""

from pathlib import Path

import onnxruntime

from poetstudio.models import damaged


def open_session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # its older Windows builds ignore the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are for the window
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(
            path.read_bytes(), options, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise damaged(path) from error
