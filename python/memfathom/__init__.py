"""How far is a PyTorch operation from the least time in which this GPU can move its bytes?

print(memfathom.limit(torch.add, x, y))
"""

from __future__ import annotations

import csv
import operator
import os
import re
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time
import warnings
import weakref
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

with suppress(ImportError):  # only a call needs PyTorch
    import torch
    from torch import Tensor
    from torch.utils._pytree import tree_leaves, tree_map

__all__ = ["ColdWarm", "Limit", "LimitError", "limit"]

# As in the benchmark `traffic`: the most launches in a graph, and how many times L2 they move.
_MOST_LAUNCHES = 512
_COLD_L2S, _WARM_L2S = 32, 48
_LONGEST_GRAPH_US = 20_000
_HIDES_LAUNCH_US = 200
_REPEATS = 5
_ALIGNMENT = 512  # of PyTorch's allocations; a copy keeps its tensor's offset from it
_NOISE_PCT = 5
_SCRUBBED_BYTES_PER_S = 370e9
_IDLE_PROCESSES = "MEMFATHOM_IDLE_PROCESSES"


class LimitError(RuntimeError):
    """There is no answer for this operation, on this machine."""


class ColdWarm(NamedTuple):
    """`cold`: each call has other tensors. `warm`: each has the same, so L2 holds what fits."""

    cold: float
    warm: float


@dataclass(frozen=True)
class Limit:
    """An operation's time, beside the least for its bytes. `bound` is what sets the cold limit."""

    read_bytes: int
    write_bytes: int
    took_us: ColdWarm
    least_us: ColdWarm
    bound: str

    @property
    def reached_pct(self) -> ColdWarm:
        return ColdWarm(*(100 * least / took for least, took in zip(self.least_us, self.took_us)))

    def __str__(self) -> str:
        took, least, reached = self.took_us, self.least_us, self.reached_pct
        moved = f"{self.read_bytes:,} bytes read and {self.write_bytes:,} written"
        if reached.cold > 100 + _NOISE_PCT:
            return (
                f"It takes {took.cold:.2f} µs, but {moved} need {least.cold:.2f} µs. So it touches "
                "only a part of its tensors: say how much, with read_bytes and write_bytes."
            )
        return (
            f"It takes {took.cold:.2f} µs, and reaches {min(reached.cold, 100):.0f}% of the limit "
            f"for {moved}, which {'the launch' if self.bound == 'launch' else self.bound} sets: at "
            f"most {max(took.cold - least.cold, 0):.2f} µs can be saved. With warm caches it takes "
            f"{took.warm:.2f} µs, and the limit is {least.warm:.2f} µs."
        )


def limit(
    op: Callable[..., object],
    /,
    *args: object,
    read_bytes: int | None = None,
    write_bytes: int | None = None,
    **kwargs: object,
) -> Limit:
    """Times `op(*args, **kwargs)` on copies of its tensors, and asks the program `memfathom` for
    the limit. A tensor counts whole, so for an operation that touches only a part of one, such as
    a gather, give `read_bytes` or `write_bytes`."""
    program = _program()
    for name, given in (("read_bytes", read_bytes), ("write_bytes", write_bytes)):
        if given is not None and operator.index(given) < 0:
            raise LimitError(f"{name} is negative")
    if "torch" not in sys.modules:
        raise LimitError("PyTorch is not installed")
    call = _Call(op, (args, kwargs))
    device = _device_of(call.tensors)
    with torch.cuda.device(device), torch.random.fork_rng([device]), torch.no_grad():
        call.find_other_tensors()
        once_us = _time_us(call, [_copies(call.tensors)])
        read, written, in_place = _count_bytes(call)
        read = read if read_bytes is None else read_bytes
        written = written if write_bytes is None else write_bytes
        if written == 0 and write_bytes is None:
            raise LimitError("the operation changed no tensor and made none; give write_bytes")
        # The program goes first, as it waits until the GPU's utilisation has faded.
        torch.cuda.empty_cache()
        uuid = torch.cuda.get_device_properties(device).uuid
        found = _ask(program, f"GPU-{uuid}", read, written, in_place)
        took_us = _time_cold_and_warm(call, read + written, once_us)
        torch.cuda.empty_cache()
    least_us = ColdWarm(float(found["cold.us"]), float(found["warm.us"]))
    return Limit(read, written, took_us, least_us, found["cold.bound"])


def _program() -> str:
    """On PATH, or beside this Python, as in a conda environment that was not activated."""
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    program = shutil.which("memfathom", path=path)
    if program is None:
        raise LimitError("the program memfathom is not on PATH: run `make install` in its source")
    return program


def _ask(program: str, device: str, read: int, written: int, in_place: bool) -> dict[str, str]:
    command = [program, "limit", "--csv", "--device", device]
    command += ["--read", f"{read}B", "--write", f"{written}B", *["--in-place"] * in_place]
    idle = int(os.environ.get(_IDLE_PROCESSES) or 0) + 1  # this one holds the GPU, but waits
    environment = {**os.environ, _IDLE_PROCESSES: str(idle)}
    ended = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    if ended.returncode != 0:
        raise LimitError(ended.stderr.strip() or f"{program} ended with {ended.returncode}")
    return {row["key"]: row["value"] for row in csv.DictReader(ended.stdout.splitlines())}


def _tensors_in(tree: object) -> list[Tensor]:
    return list({id(leaf): leaf for leaf in tree_leaves(tree) if torch.is_tensor(leaf)}.values())


def _device_of(tensors: list[Tensor]) -> int:
    devices = sorted({str(tensor.device) for tensor in tensors})
    if len(devices) > 1 or not all(tensor.is_cuda for tensor in tensors):
        raise LimitError(f"every tensor must be on one GPU, and these are on {', '.join(devices)}")
    if any(tensor.layout != torch.strided or tensor.is_quantized for tensor in tensors):
        raise LimitError("a sparse or quantized tensor cannot be copied; pass its parts")
    if not torch.cuda.is_available():
        raise LimitError("PyTorch finds no GPU")
    return int(tensors[0].get_device() if tensors else torch.cuda.current_device())


def _home(tensor: Tensor) -> int:
    return int(tensor.untyped_storage().data_ptr())


def _bytes_of(tensor: Tensor) -> Tensor:
    """A view of the same memory, with the bytes of an element as a last dimension."""
    size = tensor.element_size()
    strides = (*(size * stride for stride in tensor.stride()), 1)
    view = torch.empty(0, dtype=torch.uint8, device=tensor.device)
    return view.set_(
        tensor.untyped_storage(), size * tensor.storage_offset(), (*tensor.shape, size), strides
    )


def _copies(tensors: list[Tensor]) -> list[Tensor]:
    """Copies with the same strides, which overlap each other as the tensors do."""
    spans: dict[int, tuple[int, int]] = {}
    for view in (_bytes_of(tensor) for tensor in tensors if tensor.numel()):
        first = int(view.storage_offset())
        end = first + 1 + sum((count - 1) * step for count, step in zip(view.shape, view.stride()))
        known = spans.get(_home(view), (first, end))
        spans[_home(view)] = min(known[0], first - first % _ALIGNMENT), max(known[1], end)
    homes: dict[int, Tensor] = {}

    def copy(tensor: Tensor) -> Tensor:
        first, end = spans[home := _home(tensor)]
        if home not in homes:
            homes[home] = _bytes_of(tensor).as_strided((end - first,), (1,), first).clone()
        offset = tensor.storage_offset() - first // tensor.element_size()
        storage = homes[home].untyped_storage()
        return tensor.new_empty(0).set_(storage, offset, tensor.shape, tensor.stride())

    return [copy(tensor) if tensor.numel() else tensor.clone() for tensor in tensors]


def _covered_bytes(tensors: list[Tensor]) -> int:
    """Each byte counts once, however many elements of however many tensors lie on it."""
    marked = _copies(tensors)
    homes = {_home(tensor): _bytes_of(tensor) for tensor in marked if tensor.numel()}
    masks = [view.set_(view.untyped_storage()).zero_() for view in homes.values()]
    for tensor in marked:
        _bytes_of(tensor).fill_(1)
    # In parts, as counting widens each byte to eight.
    return sum(int(part.count_nonzero()) for mask in masks for part in mask.split(1 << 24))


class _Call:
    """An operation, with the tensors among its arguments and then the others that it uses."""

    def __init__(self, op: Callable[..., object], arguments: object) -> None:
        self.op, self.arguments = op, arguments
        self.tensors = _tensors_in(arguments)
        self.argument_count = len(self.tensors)
        self.models: set[int] = set()  # places of those that lend their shape, as to zeros_like

    def run(self, copies: list[Tensor]) -> list[Tensor]:
        """Calls the operation on these in place of its tensors, and gives those that it returns."""
        stand_ins = {id(tensor): copy for tensor, copy in zip(self.tensors, copies)}
        args, kwargs = tree_map(lambda leaf: stand_ins.get(id(leaf), leaf), self.arguments)
        others = [(tensor, tensor.data) for tensor in self.tensors[self.argument_count :]]
        try:
            for tensor, _ in others:
                tensor.data = stand_ins[id(tensor)]
            return [tensor.detach() for tensor in _tensors_in(self.op(*args, **kwargs))]
        finally:
            for tensor, data in others:
                tensor.data = data

    def find_other_tensors(self, kind: str = "cuda") -> None:
        """Those of a closure or a module. Each gets a copy's memory before it is touched."""
        copies, models = _copies(self.tensors), set()
        known = weakref.WeakValueDictionary({id(copy): copy for copy in copies})
        found = []

        class Watcher(torch.overrides.TorchFunctionMode):  # type: ignore[misc, unused-ignore]
            def __torch_function__(self, func: Any, _: Any, args: Any = (), kw: Any = None) -> Any:
                for tensor in _tensors_in((args, kw)):
                    if tensor.device.type == kind and id(tensor) not in known:
                        known[id(tensor)] = tensor
                        found.append((weakref.ref(tensor), tensor.data))
                        tensor.data = _copies([tensor])[0]
                if args and re.search("^new_|_like$", getattr(func, "__name__", "")):
                    models.add(id(args[0]))
                result = func(*args, **(kw or {}))
                known.update({id(tensor): tensor for tensor in _tensors_in(result)})
                return result

        compiles = "torch._dynamo" in sys.modules  # which takes seconds to import
        try:
            with torch.compiler.set_stance("force_eager") if compiles else nullcontext(), Watcher():
                self.run(copies)
        finally:
            for alive, data in found:
                if (tensor := alive()) is not None:  # else an extension made it during the call
                    tensor.data = data
                    self.tensors.append(tensor)
        self.models = {at for at, copy in enumerate(copies) if id(copy) in models}


def _same(one: Tensor, other: Tensor) -> bool:
    return bool(torch.equal(_bytes_of(one), _bytes_of(other)))


def _count_bytes(call: _Call) -> tuple[int, int, bool]:
    """Bytes read, bytes written, and whether most writes go over what was read.

    Trials tell which, for a Triton kernel too. A tensor is written if a call changes it. It is
    also read only if other values in it give another result, as for add_ but not for copy_."""
    written: set[int] = set()

    def trial(varied: int | None) -> tuple[list[Tensor], list[Tensor]]:
        copies = _copies(call.tensors)
        if varied is not None:  # 0 and 1 are valid indices, and 1 and 2 are valid divisors
            target = copies[varied]
            target = target[tuple(slice(None if step else 1) for step in target.stride())]
            bits = torch.randint_like(target, 2, dtype=torch.int8)
            target.copy_(bits + target.is_floating_point())
        before = [(copy.clone(), copy._version) for copy in copies]
        torch.cuda.manual_seed(0)
        returned = call.run(copies)
        for at, (copy, (old, version)) in enumerate(zip(copies, before)):
            if copy._version != version or not _same(copy, old):
                written.add(at)
        homes = {_home(copy) for copy in copies}
        return copies, [tensor for tensor in returned if _home(tensor) not in homes]

    after, made = trial(None)
    matters = set()
    may_address = [tensor.dtype in (torch.int32, torch.int64) for tensor in call.tensors]
    for at in sorted(range(len(after)), key=may_address.__getitem__):
        if may_address[at] and at not in written:
            matters.add(at)  # offsets and addresses are not safe to vary
            continue
        varied_after, varied_made = trial(at)
        pairs = [*zip(made, varied_made), *((after[to], varied_after[to]) for to in written)]
        if not all(_same(*pair) for pair in pairs):
            matters.add(at)
    read = set(range(len(after))) - ((written | call.models) - matters)
    write_bytes = _covered_bytes([after[at] for at in written] + made)
    in_place = 2 * _covered_bytes([after[at] for at in read & written]) >= write_bytes > 0
    return _covered_bytes([call.tensors[at] for at in read]), write_bytes, in_place


def _end_capture(graph: Any, pool: object) -> bool:
    """False if CUDA spoiled the capture. PyTorch's allocator and its random numbers then stay as in
    a capture, for good; a second one, which succeeds, frees the random numbers."""
    try:
        graph.capture_end()
        return True
    except RuntimeError:
        with suppress(RuntimeError, AttributeError):
            torch._C._cuda_endAllocateToPool(torch.cuda.current_device(), pool)
        empty = torch.cuda.CUDAGraph()
        empty.capture_begin()
        empty.capture_end()
        return False


def _graph(call: _Call, ring: list[list[Tensor]], keeps_outputs: bool) -> Any:
    """A call for each set of tensors. An output that is kept leaves its memory to no later one."""
    graph, pool = torch.cuda.CUDAGraph(), torch.cuda.graph_pool_handle()
    kept, cause, sync_mode = list[object](), None, torch.cuda.get_sync_debug_mode()
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()), warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        # In a first call, libraries load, compile and take their workspaces.
        _device_of([*ring[0], *call.run(ring[0]), torch.empty(0, device="cuda")])
        torch.cuda.synchronize()
        graph.capture_begin(pool)
        try:
            torch.cuda.set_sync_debug_mode("error")  # it refuses a wait before CUDA sees it
            for copies in ring:
                kept += call.run(copies)[: None if keeps_outputs else 0]
        except RuntimeError as error:
            cause = error
        finally:
            torch.cuda.set_sync_debug_mode(sync_mode)
            is_whole = _end_capture(graph, pool)
    if cause or not is_whole:
        raise LimitError(
            "a CUDA graph cannot capture this operation: it must not wait for the GPU, as .item(), "
            "nonzero() and copies to the CPU do"
        ) from cause
    if any("Graph is empty" in str(warning.message) for warning in warned):
        raise LimitError("the operation launches no kernel on PyTorch's current stream")
    return graph


def _time_us(call: _Call, ring: list[list[Tensor]], evicting: Tensor | None = None) -> float:
    graph = _graph(call, ring, keeps_outputs=evicting is not None)

    def once_us(run: Callable[[], object]) -> float:
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        run()  # it leaves L2 as a long run would, and hides the next one's launch
        if evicting is not None and evicting.numel():
            evicting.max()
        start.record()
        run()
        stop.record()
        stop.synchronize()
        return 1e3 * float(start.elapsed_time(stop)) / len(ring)

    def eagerly() -> None:
        for copies in ring:
            call.run(copies)

    took_us = statistics.median(once_us(graph.replay) for _ in range(_REPEATS))
    if took_us < _HIDES_LAUNCH_US:
        return took_us
    # A long operation needs no graph, and CUDA's own large copies are a fifth slower in one.
    return min(took_us, statistics.median(once_us(eagerly) for _ in range(_REPEATS)))


def _free_bytes() -> int:
    """It waits while the driver scrubs what was freed, which takes a fifth of DRAM's time."""
    torch.cuda.empty_cache()
    free_bytes = int(torch.cuda.mem_get_info()[0])
    time.sleep(free_bytes / _SCRUBBED_BYTES_PER_S)
    return free_bytes


def _time_cold_and_warm(call: _Call, moved: int, once_us: float) -> ColdWarm:
    l2_bytes = torch.cuda.get_device_properties(torch.cuda.current_device()).L2_cache_size
    launches = max(1, min(_MOST_LAUNCHES, int(_LONGEST_GRAPH_US / once_us)))
    copies = _copies(call.tensors)
    held = sum({_home(copy): copy.untyped_storage().nbytes() for copy in copies}.values())
    fitting = _free_bytes() // 2 // (held + moved + 1)
    count = min(launches, fitting, _COLD_L2S * l2_bytes // (moved + 1) + 1)
    ring = [copies, *(_copies(call.tensors) for _ in range(count - 1))]
    # A ring that L2 could hold in part is pushed out by reading something else.
    evicted = 4 * l2_bytes if len(ring) * moved < 4 * l2_bytes else 0
    cold_us = _time_us(call, ring, torch.ones(evicted // 4, device="cuda"))
    ring = [copies] * min(launches, _WARM_L2S * l2_bytes // (moved + 1) + 1)
    if moved > l2_bytes:  # a capture cannot take memory back from the cache
        _free_bytes()
    return ColdWarm(cold_us, _time_us(call, ring))
