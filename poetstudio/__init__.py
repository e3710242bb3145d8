"""Poet Studio: vowels, syllables, meter and rhyme for Persian and Urdu verse."""

import os

# ONNX Runtime would send Microsoft usage events and a device's id. It reads this as it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
