"""ZIP archives, after spec/bem.md 2.5. Of its rules for headers, only those that reading needs."""
import struct
import zlib
from types import SimpleNamespace

from faults import check, need

LARGEST_EXTRACTED = 32 << 20


def wide_values(extra):
    while len(extra) >= 4:
        kind, length = struct.unpack_from('<HH', extra)
        if kind == 1:
            return [value for value, in struct.iter_unpack('<Q', extra[4:4 + length // 8 * 8])]
        extra = extra[4 + length:]
    return []


def read_directory(rule, data):
    """The headers are taken for as long as they follow one another, whatever their count."""
    end = data.rfind(b'PK\5\6', 0, len(data) - 18)
    need(rule, end >= 0)
    at, = struct.unpack_from('<I', data, end + 16)
    if data[end - 20:end - 16] == b'PK\6\7':
        at, = struct.unpack_from('<Q', data, end - 28)
    entries = []
    while data[at:at + 4] == b'PK\1\2' and at + 46 <= end:
        (origin, flags, method, crc, stored, size, named, extra, comment, attributes,
         offset) = struct.unpack_from('<5xB2xHH4xIIIHHH4xII', data, at)
        name = data[at + 46:at + 46 + named].split(b'\0')[0].decode('latin-1').replace('\\', '/')
        wide = wide_values(data[at + 46 + named:at + 46 + named + extra])
        size, stored, offset = (wide.pop(0) if value == 2**32 - 1 and wide else value
                                for value in (size, stored, offset))
        entries.append(SimpleNamespace(
            name=name, origin=origin, flags=flags, method=method, crc=crc, stored=stored,
            size=size, attributes=attributes, offset=offset, archive=data))
        at += 46 + named + extra + comment
    need(rule, entries and data[at:at + 4] in (b'PK\5\6', b'PK\6\6'))
    return entries


def extract(rule, entry):
    """None stands for content that is too large to look at."""
    check(rule, entry.size <= LARGEST_EXTRACTED or entry.method != 0 or entry.stored == entry.size)
    if entry.size == 0 or entry.size > LARGEST_EXTRACTED:
        return None if entry.size else b''
    check(rule, entry.method in (0, 8) and not entry.flags & 0x61 and not entry.attributes & 0x10)
    need(rule, entry.archive[entry.offset:entry.offset + 4] == b'PK\3\4')
    start = entry.offset + 30 + sum(struct.unpack_from('<HH', entry.archive, entry.offset + 26))
    need(rule, start + entry.stored <= len(entry.archive))
    content = entry.archive[start:start + entry.stored]
    if entry.method == 8:
        inflater = zlib.decompressobj(-15)
        try:
            content = inflater.decompress(content)
        except zlib.error:
            need(rule, False)
        check(rule, inflater.eof)
    check(rule, len(content) == entry.size and zlib.crc32(content) == entry.crc)
    return content
