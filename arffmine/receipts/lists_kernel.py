"""Numbers the items of Python lists in compiled code, which is where most of a quick job goes.

The functions hold the GIL and call CPython's stable C interface, so no object is copied or
changed under them. They know lists and tuples of `str` and `int`, and give up on anything else.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy import int64, uint64

from arffmine.jit import compiled_with_gil, helper, intrinsic
from arffmine.ragged import Ints

_UNKNOWN_TYPE, _TABLE_FULL = -1, -2
_KEY, _LENGTH, _TEXT, _LAST_ROW, _COUNT = range(5)  # columns of `entries`
_AN_INTEGER = -1  # in place of a length
_ODD = uint64(0x9E3779B97F4A7C15)
_TYPE_OFFSET = object.__basicsize__ - 8  # an object's header ends with its type


def _c_function(name: str, returns: ir.Type | None = None) -> Any:
    """A function of CPython, whose arguments and result are addresses or 64-bit integers."""

    def typing(_: Any, words: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            word = ir.IntType(64)
            values = cgutils.unpack_tuple(builder, arguments[0])
            wanted = ir.FunctionType(returns or word, [word] * len(values))
            # Numba's own code may have declared the function, with pointers.
            function = cgutils.get_or_insert_function(builder.module, wanted, name)
            result = builder.call(builder.bitcast(function, wanted.as_pointer()), values)
            return word(0) if returns else result

        return types.int64(types.Tuple([types.int64] * len(words))), build

    return intrinsic(typing)


_list_size, _list_item = _c_function("PyList_Size"), _c_function("PyList_GetItem")
_tuple_size, _tuple_item = _c_function("PyTuple_Size"), _c_function("PyTuple_GetItem")
_as_integer = _c_function("PyLong_AsLongLongAndOverflow")
_as_utf8 = _c_function("PyUnicode_AsUTF8AndSize")
_append = _c_function("PyList_Append", ir.IntType(32))
_clear_error = _c_function("PyErr_Clear", ir.VoidType())


@intrinsic
def _word_at(_: Any, address: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(builder.inttoptr(arguments[0], ir.IntType(64).as_pointer()))

    return types.int64(types.int64), build


def number_items(rows: list[Any]) -> tuple[list[Any], Ints, Ints, Ints] | None:
    """The distinct items, the rows of their numbers without repeats, and each one's count."""
    total = _total_size(id(rows), id(list), id(tuple))
    if total == _UNKNOWN_TYPE:
        return None
    offsets, members = np.zeros(len(rows) + 1, np.int64), np.empty(total, np.int32)
    room, distinct = min(total, 1 << 15), _TABLE_FULL
    while distinct == _TABLE_FULL:
        firsts: list[Any] = []
        entries = np.empty((room + 1, _COUNT + 1), np.int64)
        table = np.zeros(2 << room.bit_length(), np.uint32)
        addresses = id(rows), id(firsts), id(list), id(tuple), id(str), id(int)
        shift = 65 - len(table).bit_length()
        distinct = _number(addresses, shift, table, entries, offsets, members)
        room = min(total, 16 * room)
    if distinct == _UNKNOWN_TYPE:
        return None
    return firsts, offsets, members[: offsets[-1]], entries[1 : distinct + 1, _COUNT].copy()


@compiled_with_gil
def _total_size(rows: int, list_type: int, tuple_type: int) -> int:
    total = 0
    for number in range(_list_size((rows,))):
        row = _list_item((rows, number))
        if _word_at(row + _TYPE_OFFSET) == list_type:
            total += _list_size((row,))
        elif _word_at(row + _TYPE_OFFSET) == tuple_type:
            total += _tuple_size((row,))
        else:
            return _UNKNOWN_TYPE
    return total


@compiled_with_gil
def _number(
    addresses: tuple[int, ...], shift: int, table: Any, entries: Any, offsets: Any, members: Any
) -> int:
    """Fill `offsets` and `members`. Item n has entry n + 1, and 0 marks a free slot."""
    rows, firsts, list_type, tuple_type, str_type, int_type = addresses
    answer = int64(entries.ctypes.data)  # where C functions put a second result: entries[0, 0]
    distinct = filled = 0
    if _list_size((rows,)) != len(offsets) - 1:  # another thread changed the lists
        return _UNKNOWN_TYPE
    for number in range(len(offsets) - 1):
        row = _list_item((rows, number))
        is_list = _word_at(row + _TYPE_OFFSET) == list_type
        if not is_list and _word_at(row + _TYPE_OFFSET) != tuple_type:
            return _UNKNOWN_TYPE
        size = _list_size((row,)) if is_list else _tuple_size((row,))
        if filled + size > len(members):
            return _UNKNOWN_TYPE
        for position in range(size):
            item = _list_item((row, position)) if is_list else _tuple_item((row, position))
            kind = _word_at(item + _TYPE_OFFSET)
            if kind == int_type:
                key, length, text = _as_integer((item, answer)), _AN_INTEGER, 0
                if key == -1:  # also the sign of an overflow
                    return _UNKNOWN_TYPE
            elif kind == str_type:
                text = _as_utf8((item, answer))
                if not text or text & 7:
                    _clear_error(())
                    return _UNKNOWN_TYPE
                length = _word_at(answer)
                key = _last_word(text, length)
                for start in range(0, length - 7, 8):
                    key = int64(uint64(key ^ key >> 32) * _ODD) + _word_at(text + start)
            else:
                return _UNKNOWN_TYPE

            slot = uint64(key) * _ODD >> uint64(shift)
            entry = table[slot]
            while entry:
                is_alike = entries[entry, _KEY] == key and entries[entry, _LENGTH] == length
                if is_alike and (length < 8 or _is_same(entries[entry, _TEXT], text, length)):
                    break
                slot = (slot + uint64(1)) & uint64(len(table) - 1)
                entry = table[slot]
            if not entry:
                distinct += 1
                if distinct == len(entries):
                    return _TABLE_FULL
                table[slot] = entry = np.uint32(distinct)
                entries[entry, _KEY], entries[entry, _LENGTH] = key, length
                entries[entry, _TEXT], entries[entry, _LAST_ROW] = text, -1
                entries[entry, _COUNT] = 0
                _append((firsts, item))
            if entries[entry, _LAST_ROW] != number:
                entries[entry, _LAST_ROW] = number
                entries[entry, _COUNT] += 1
                members[uint64(filled)] = entry - 1
                filled += 1
        offsets[number + 1] = filled
    return distinct


@helper
def _last_word(text: int, length: int) -> int:
    """The bytes after the last whole word. That aligned word also holds the text's final NUL."""
    rest: int = _word_at(text + (length & ~7)) & ((1 << 8 * (length & 7)) - 1)
    return rest


@helper
def _is_same(one: int, other: int, length: int) -> bool:
    difference = _last_word(one, length) ^ _last_word(other, length)
    for start in range(0, length - 7, 8):
        difference |= _word_at(one + start) ^ _word_at(other + start)
    return difference == 0
