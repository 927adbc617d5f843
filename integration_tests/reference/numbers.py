"""Numeric types and the values that they hold, in exact arithmetic."""

import math
import re
import struct
from decimal import Decimal, localcontext
from fractions import Fraction

import pyarrow as pa

WHOLE_TYPES = {"integer": (-(2**31), 2**31 - 1), "bigint": (-(2**63), 2**63 - 1)}
WHOLE_TYPES |= {"ubigint": (0, 2**64 - 1), "hugeint": (1 - 2**127, 2**127 - 1), "uhugeint": (0, 2**128 - 1)}


def plain(number):
    """A fraction whose decimals end, with all of them."""
    with localcontext(prec=2000):
        return f"{Decimal(number.numerator) / number.denominator:f}"


def nearest(number, type_name, steps=0):
    """The text of the type's value that is nearest to a fraction, or of one so many steps from it."""
    if type_name == "text":
        return plain(number + steps * Fraction(abs(number) or 1) / 10**21)
    if type_name in ("float", "double"):
        return _nearest_float(number, type_name, steps)
    precision, scale = map(int, re.findall(r"\d+", type_name) or (0, 0))
    low, high = WHOLE_TYPES.get(type_name, (1 - 10**precision, 10**precision - 1))
    return plain(Fraction(min(max(round(number * 10**scale) + steps, low), high), 10**scale))


def _nearest_float(number, type_name, steps):
    real, whole, largest, arrow = ("f", "I", 3e38, pa.float32()) if type_name == "float" else ("d", "Q", 1e308, None)
    (bits,) = struct.unpack(whole, struct.pack(real, float(min(abs(number), Fraction(largest)))))
    (size,) = struct.unpack(real, struct.pack(whole, max(bits + steps, 0)))
    value = math.copysign(size, -1 if number < 0 else 1)
    return pa.array([value], arrow).cast(pa.string())[0].as_py() if arrow else repr(value)


def has_few_digits(number, most):
    whole, _, fraction = plain(abs(number)).partition(".")
    return max(len(whole), len(fraction)) <= most
