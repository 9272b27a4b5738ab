"""Tests a kernel from pytest, against NumPy and against its C reference. Run: pytest examples"""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).parent
HVX = os.environ.get("HVX", HERE.parent / "hvx")
KERNEL = HERE / "blend_hvx.c"


def hvx(*words):
    done = subprocess.run([HVX, *words, "--json", "-"], capture_output=True, text=True)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("n", [1, 300])
def test_matches_numpy(n, tmp_path):
    a, b = np.random.default_rng(n).integers(0, 256, (2, n + 127), dtype=np.uint8)
    np.save(tmp_path / "a.npy", a)
    np.save(tmp_path / "b.npy", b)

    run = hvx("run", KERNEL, f"out:{n}", f"a=@{tmp_path}/a.npy", f"b=@{tmp_path}/b.npy", str(n),
              "--check", "--save", f"out={tmp_path}/out.npy")

    assert run["outcome"] == "returned", run["fault"]["message"]
    np.testing.assert_array_equal(np.load(tmp_path / "out.npy"), (3 * a[:n].astype(int) + b[:n] + 2) >> 2)


def test_matches_the_reference():
    found = hvx("verify", HERE / "blend.c", KERNEL, "--padding", "127")

    assert found["outcome"] == "same", found["functions"]
