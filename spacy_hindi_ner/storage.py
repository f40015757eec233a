"""The one saved format: MessagePack with NumPy arrays, a version and a checksum. No pickle."""

import struct
import zlib
from typing import Any

import srsly

from .errors import InputError

FORMAT_VERSION = 1
_HEADER = struct.Struct(">6sHI")
_MAGIC = b"HI_NER"


def pack(state: dict[str, Any]) -> bytes:
    body = srsly.msgpack_dumps(state)
    return _HEADER.pack(_MAGIC, FORMAT_VERSION, zlib.crc32(body)) + body


def unpack(data: bytes, name: object) -> dict[str, Any]:
    """The state that `pack` was given. `name` tells the user which file is at fault."""
    if len(data) >= _HEADER.size and data.startswith(_MAGIC):
        _, version, checksum = _HEADER.unpack_from(data)
        if version > FORMAT_VERSION:
            raise InputError(
                f"{name} was saved by a newer hi_ner (format {version}; this one reads up to "
                f"{FORMAT_VERSION}). Upgrade hi_ner."
            )
        body = memoryview(data)[_HEADER.size :]
        if zlib.crc32(body) == checksum:
            return srsly.msgpack_loads(body)
    raise InputError(f"{name} is damaged or cut short. Reinstall it, or save it again.")
