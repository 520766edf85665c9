"""ONNX Runtime, on one thread and with its telemetry off."""

import os
from pathlib import Path
from typing import Any


def open_session(path: Path) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # it is read when the library loads
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it would keep a plan for every sentence length
    options.enable_cpu_mem_arena = False  # it would keep the room of the largest batch
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
