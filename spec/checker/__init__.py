"""The parts of ``spec/check.py``. ``plan`` lists the checks; the other modules do one job each."""
