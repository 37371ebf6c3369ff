"""Compile a rule to vector machine code. This is the one place where the engine meets a rule.

The kernel takes 64×64 windows, a row to a 64-bit lane, through up to 16 generations without
leaving the registers, and writes out the central 32×32 of each:

    kernel(cells, walls, leaves_out, count, generations)

Register r holds rows r, 8 + r, 16 + r, ..., so the rows above and below it are simply registers
r - 1 and r + 1. Errors creep in from the edges at a cell a generation, and never reach the centre.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core.cgutils import for_range, get_or_insert_function
from numba.core.codegen import get_host_cpu_features
from numba.core.compiler_lock import global_compiler_lock

from .circuits import Circuit, circuit_for

_LANES = _REGISTERS = 8
_INT32, _INT64 = ir.IntType(32), ir.IntType(64)
_REGISTER = ir.VectorType(_INT64, _LANES)
_LEAF = ir.VectorType(_INT32, 32)

_serial_numbers = count()


class RuleKernel(NamedTuple):
    """Machine code for one rule."""

    address: int
    walled: bool
    cost: int  # of one window, in units of about one node's lookups
    serial: int  # never reused, so that results can be tagged with it
    engine: Any  # owns the code


@lru_cache(maxsize=256)
def compile_rule(tables: tuple[int, ...], walled: bool) -> RuleKernel:
    """A kernel that applies the truth tables in turn. If `walled`, cells in a wall stay dead."""
    with global_compiler_lock:  # LLVM is not thread-safe, and Numba may be using it
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        processor, features = numba.config.CPU_NAME, numba.config.CPU_FEATURES
        features = get_host_cpu_features() if features is None else features
        machine = llvm.Target.from_default_triple().create_target_machine(
            cpu=processor or llvm.get_host_cpu_name(), features=features, opt=2, jit=True
        )
        source = str(_emit_kernel(tables, walled, three_input_gates="+avx512f" in features))
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(source), machine)
        engine.finalize_object()
        address = engine.get_function_address("evolve")
    return RuleKernel(address, walled, 1 + source.count("\n") // 200, next(_serial_numbers), engine)


@dataclass(frozen=True)
class _Vector:
    """A register, as a wire for `circuits`."""

    builder: Any
    value: Any

    def __and__(self, other: _Vector) -> _Vector:
        return _Vector(self.builder, self.builder.and_(self.value, other.value))

    def __or__(self, other: _Vector) -> _Vector:
        return _Vector(self.builder, self.builder.or_(self.value, other.value))

    def __xor__(self, other: _Vector) -> _Vector:
        return _Vector(self.builder, self.builder.xor(self.value, other.value))

    def __invert__(self) -> _Vector:
        return _Vector(self.builder, self.builder.xor(self.value, _REGISTER([-1] * _LANES)))

    def __lshift__(self, bits: int) -> _Vector:
        return _Vector(self.builder, self.builder.shl(self.value, _REGISTER([bits] * _LANES)))

    def __rshift__(self, bits: int) -> _Vector:
        return _Vector(self.builder, self.builder.lshr(self.value, _REGISTER([bits] * _LANES)))

    def pick(self, lanes: Sequence[int], more: _Vector | None = None) -> _Vector:
        """Choose lanes from this vector followed by `more`."""
        mask = ir.VectorType(_INT32, len(lanes))(list(lanes))
        chosen = self.builder.shuffle_vector(self.value, (more or self).value, mask)
        return _Vector(self.builder, chosen)

    def roll(self, lanes: int) -> _Vector:
        return self.pick([(lane - lanes) % _LANES for lane in range(_LANES)])


def _plain_gate(formula: Callable[..., _Vector], *inputs: _Vector) -> _Vector:
    return formula(*inputs)


def _three_input_gate(formula: Callable[..., Any], *inputs: _Vector) -> _Vector:
    """AVX-512 has every function of three inputs as one instruction, named by its truth table."""
    builder = inputs[0].builder
    kind = ir.FunctionType(_REGISTER, [_REGISTER] * 3 + [_INT32])
    instruction = get_or_insert_function(builder.module, kind, "llvm.x86.avx512.pternlog.q.512")
    table = _INT32(formula(0b11110000, 0b11001100, 0b10101010) & 0xFF)
    return _Vector(builder, builder.call(instruction, [*(wire.value for wire in inputs), table]))


def _transpose(registers: Sequence[_Vector]) -> list[_Vector]:
    """Swap lanes for registers, by three perfect shuffles."""
    mixed = list(registers)
    for _ in range(3):
        mixed = [
            mixed[pair].pick(
                [half + lane // 2 + lane % 2 * 8 for lane in range(8)], mixed[pair + 4]
            )
            for pair in range(4)
            for half in (0, 4)
        ]
    return mixed


def _generation(circuit: Circuit, rows: Sequence[_Vector]) -> list[_Vector]:
    @cache  # worked out when first needed, which keeps few registers busy
    def summary(r: int) -> Sequence[_Vector]:
        if 0 <= r < _REGISTERS:
            return circuit.summarise(rows[r] << 1, rows[r], rows[r] >> 1)
        return [wire.roll(1 if r < 0 else -1) for wire in summary(r % _REGISTERS)]

    return [
        circuit.decide(row, summary(r - 1), summary(r), summary(r + 1))
        for r, row in enumerate(rows)
    ]


def _emit_kernel(tables: tuple[int, ...], walled: bool, three_input_gates: bool) -> Any:
    module = ir.Module()
    windows = _REGISTER.as_pointer()
    signature = ir.FunctionType(
        ir.VoidType(), [windows, windows, _LEAF.as_pointer(), _INT64, _INT64]
    )
    function = ir.Function(module, signature, "evolve")
    cells, walls, leaves, window_count, generations = function.args
    builder = ir.IRBuilder(function.append_basic_block())
    gate = _three_input_gate if three_input_gates else _plain_gate

    def load(source: Any, window: Any) -> list[_Vector]:
        start = builder.gep(source, [builder.mul(window, _INT64(_REGISTERS))])
        parts = [builder.load(builder.gep(start, [_INT64(r)]), align=8) for r in range(_REGISTERS)]
        return _transpose([_Vector(builder, part) for part in parts])

    with for_range(builder, window_count) as loop:
        rows = load(cells, loop.index)
        room = [~wall for wall in load(walls, loop.index)] if walled else []

        # One block of code for each table, in a ring; any of them may be the last to run.
        ring = [function.append_basic_block() for _ in tables]
        finish = function.append_basic_block()
        kinds = [_INT64] + [_REGISTER] * _REGISTERS
        inputs = {}
        for block in [*ring, finish]:
            with builder.goto_block(block):
                inputs[block] = [builder.phi(kind) for kind in kinds]

        def go_on(target: Any, left: Any, rows: Sequence[_Vector]) -> None:
            for block in (target, finish):
                for phi, value in zip(inputs[block], [left, *(r.value for r in rows)], strict=True):
                    phi.add_incoming(value, builder.block)
            builder.cbranch(builder.icmp_signed(">", left, _INT64(0)), target, finish)

        go_on(ring[0], generations, rows)
        for turn, table in enumerate(tables):
            builder.position_at_end(ring[turn])
            left, *values = inputs[ring[turn]]
            rows = _generation(circuit_for(table, gate), [_Vector(builder, v) for v in values])
            if walled:
                rows = [row & free for row, free in zip(rows, room, strict=True)]
            go_on(ring[(turn + 1) % len(ring)], builder.sub(left, _INT64(1)), rows)

        builder.position_at_end(finish)
        _store_centre(
            [_Vector(builder, v) for v in inputs[finish][1:]], builder.gep(leaves, [loop.index])
        )
    builder.ret_void()
    return module


def _store_centre(rows: Sequence[_Vector], leaf: Any) -> None:
    builder = rows[0].builder
    eight_rows = ir.VectorType(_INT32, _LANES)
    target = builder.bitcast(leaf, eight_rows.as_pointer())
    for part, register in enumerate(_transpose(rows)[2:6]):
        middle = builder.trunc((register >> 16).value, eight_rows)
        builder.store(middle, builder.gep(target, [_INT64(part)]), align=4)
