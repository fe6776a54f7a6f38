"""From a scorer and its calibration to verdicts."""
