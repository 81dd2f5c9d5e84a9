"""The module for PyTorch. Each class needs more than the one before: nothing, PyTorch, a GPU."""

from __future__ import annotations

import importlib.util
import os
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import memfathom
from memfathom import ColdWarm, Limit, LimitError

HAS_TORCH = importlib.util.find_spec("torch") is not None
if HAS_TORCH:
    import torch
HAS_GPU = HAS_TORCH and torch.cuda.is_available()
DEVICE = "cuda" if HAS_GPU else "cpu"
SIZE = 64 * 32 * 4  # of a matrix()


def matrix() -> Any:
    return torch.randn(64, 32, device=DEVICE)


class Program(unittest.TestCase):
    def test_a_missing_program_is_named(self) -> None:
        with mock.patch.dict(os.environ, PATH="/nowhere"), mock.patch("sysconfig.get_path", str):
            self.assertRaisesRegex(LimitError, "not on PATH", memfathom.limit, print)

    def test_a_count_of_bytes_is_whole_and_not_negative(self) -> None:
        self.assertRaisesRegex(LimitError, "read_bytes", memfathom.limit, print, read_bytes=-1)
        self.assertRaises(TypeError, memfathom.limit, print, write_bytes="1M")

    def test_the_real_program_takes_every_option_and_its_refusal_comes_through(self) -> None:
        with self.assertRaisesRegex(LimitError, "GPU|driver"):
            memfathom._ask(memfathom._program(), "GPU-00000000", 1000, 2000, in_place=True)

    def test_the_version_is_that_of_the_program(self) -> None:
        root = Path(__file__).parents[2]
        version = (root / "VERSION").read_text().strip()
        self.assertIn(f'version = "{version}"', (root / "python/pyproject.toml").read_text())

    def test_the_sentence_never_gives_more_than_the_whole(self) -> None:
        def taking(cold_us: float) -> Limit:
            return Limit(1024, 1024, ColdWarm(cold_us, 4), ColdWarm(10, 2), "DRAM")

        self.assertEqual(taking(40).reached_pct, (25, 50))
        self.assertRegex(str(taking(40)), r" 25% .* DRAM .* 30\.00 µs")
        self.assertRegex(str(taking(9.9)), r" 100% .* 0\.00 µs")
        self.assertRegex(str(taking(5)), "^[^%]*read_bytes[^%]*$")


@unittest.skipUnless(HAS_TORCH, "PyTorch is not installed")
class Counting(unittest.TestCase):
    def counts(self, op: Callable[..., object], *args: object, **kwargs: object) -> Any:
        """In matrices: read, written, and whether in place. No argument may change."""
        call = memfathom._Call(op, (args, kwargs))
        before = [(tensor, tensor.clone(), tensor._version) for tensor in call.tensors]
        with torch.no_grad():
            call.find_other_tensors(DEVICE)
            read, written, in_place = memfathom._count_bytes(call)
        for tensor, old, version in before:
            self.assertTrue(torch.equal(tensor, old) and tensor._version == version)
        return read / SIZE, written / SIZE, in_place

    def test_new_tensors_are_written(self) -> None:
        x, y = matrix(), matrix()
        self.assertEqual(self.counts(torch.add, x, y), (2, 1, False))
        self.assertEqual(self.counts(torch.cat, [x, y]), (2, 2, False))
        self.assertEqual(self.counts(lambda x: {"a": x.half(), "b": x}, x), (1, 0.5, False))
        self.assertEqual(self.counts(torch.isnan, x), (1, 0.25, False))
        self.assertEqual(self.counts(torch.zeros_like, x), (0, 1, False))
        self.assertEqual(self.counts(lambda x: torch.zeros_like(x) + x, x), (1, 1, False))
        self.assertEqual(self.counts(torch.t, x), (1, 0, False))

    def test_what_is_overwritten_is_not_read(self) -> None:
        x, y = matrix(), matrix()
        self.assertEqual(self.counts(torch.Tensor.copy_, y, x), (1, 1, False))
        self.assertEqual(self.counts(torch.Tensor.copy_, x.int(), x.int()), (1, 1, False))
        self.assertEqual(self.counts(torch.add, x, y, out=x + y), (2, 1, False))
        self.assertEqual(self.counts(torch.neg, x, out=x.new_empty(0)), (1, 1, False))
        self.assertEqual(self.counts(torch.Tensor.zero_, x * 0), (0, 1, False))

    def test_what_is_updated_is_read_too(self) -> None:
        x, y = matrix(), matrix()
        self.assertEqual(self.counts(torch.Tensor.add_, x, y), (2, 1, True))
        self.assertEqual(self.counts(torch.relu_, x.abs()), (1, 1, True))
        self.assertEqual(self.counts(torch.add, x, y, out=x), (2, 1, True))
        self.assertEqual(self.counts(torch.Tensor.add_, x.long(), 1), (2, 2, True))

    def test_a_kernel_that_writes_unseen_by_pytorch(self) -> None:
        x = matrix()
        for out in (matrix(), -x):
            counts = self.counts(lambda x, out: out.data.copy_(-x), x, out)
            self.assertEqual(counts, (1, 1, False))

    def test_a_view_counts_by_what_it_covers(self) -> None:
        x = matrix()
        self.assertEqual(self.counts(torch.neg, x[0].expand(64, 32)), (1 / 64, 1, False))
        self.assertEqual(self.counts(torch.neg, x[32:, 8:16]), (1 / 8, 1 / 8, False))
        self.assertEqual(self.counts(torch.neg, x.view(-1).unfold(0, 64, 32))[0], 1)
        self.assertEqual(self.counts(torch.mul, x, x), (1, 1, False))
        self.assertEqual(self.counts(torch.add, x[:48], x[16:]), (1, 0.75, False))
        self.assertEqual(self.counts(torch.Tensor.copy_, x[:32], x[32:]), (0.5, 0.5, False))

    def test_copies_keep_strides_alignment_and_values(self) -> None:
        view = matrix()[9:, 3:].t()
        (copy,) = memfathom._copies([view])
        self.assertTrue(torch.equal(copy, view) and copy.data_ptr() != view.data_ptr())
        self.assertEqual((copy.stride(), copy.data_ptr() % 64), (view.stride(), 12))

    def test_the_tensors_of_a_closure_count_and_stay_as_they_are(self) -> None:
        x, y = matrix(), matrix()
        old, address = y.clone(), y.data_ptr()
        self.assertEqual(self.counts(lambda x: x * y, x), (2, 1, False))
        self.assertEqual(self.counts(y.copy_, x), (1, 1, False))
        self.assertEqual(self.counts(lambda: y[:32].add_(1))[2], True)
        self.assertRaises(ZeroDivisionError, self.counts, lambda: (y.zero_(), 1 / 0))
        self.assertTrue(torch.equal(y, old) and y.data_ptr() == address)

    def test_so_do_those_of_a_module(self) -> None:
        self.assertEqual(self.counts(torch.nn.LayerNorm(32).to(DEVICE), matrix())[0], 1 + 2 / 64)
        norm = torch.nn.BatchNorm1d(32).to(DEVICE)
        self.counts(norm, matrix())
        self.assertEqual(float(norm.state_dict()["running_mean"].abs().sum()), 0)

    def test_a_tensor_on_the_cpu_is_refused(self) -> None:
        self.assertRaisesRegex(LimitError, "on cpu", memfathom.limit, torch.neg, torch.ones(8))


@unittest.skipUnless(HAS_GPU, "PyTorch finds no GPU")
class OnGpu(unittest.TestCase):
    def test_an_operation_gets_its_limit_and_changes_nothing(self) -> None:
        x = torch.randn(1 << 22, device=DEVICE)
        old, state = x.clone(), torch.cuda.get_rng_state()
        for op, read_bytes in ((torch.neg, x.nbytes), (torch.neg_, x.nbytes)):
            found = memfathom.limit(op, x)
            self.assertEqual((found.read_bytes, found.write_bytes), (read_bytes, x.nbytes))
            self.assertGreater(min(*found.took_us, *found.least_us), 0)
            print(f"{op.__name__}: {found}")
        self.assertTrue(torch.equal(x, old) and torch.equal(state, torch.cuda.get_rng_state()))

    def test_what_a_graph_cannot_capture_is_refused_and_leaves_pytorch_whole(self) -> None:
        for op in (torch.nonzero, lambda x: x[0, 0].item(), lambda x: torch.cuda.synchronize()):
            self.assertRaisesRegex(LimitError, "cannot capture", memfathom.limit, op, matrix())
            self.assertEqual(torch.cuda.get_sync_debug_mode(), 0)
        self.assertRaisesRegex(LimitError, "no kernel", memfathom.limit, torch.t, matrix())
        self.assertEqual(memfathom.limit(torch.Tensor.normal_, matrix()).read_bytes, 0)
        self.assertTrue(matrix().isfinite().all())


if __name__ == "__main__":
    unittest.main()
