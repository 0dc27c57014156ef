"""spec/bem.md 2 and 3.1. Python's JSON parser and libzstd decode; a refusal ends the reading."""
import ctypes
import json
import math
import re
import struct

from archive import extract, read_directory
from faults import check, distinct, each, is_u32, need, waivable
from manifest import CAPABILITIES, read_package

LARGEST_DECODED = 8 << 20
zstd = ctypes.CDLL('libzstd.so.1')
zstd.ZSTD_decompress.restype = zstd.ZSTD_findFrameCompressedSize.restype = ctypes.c_ssize_t
zstd.ZSTD_getFrameContentSize.restype = ctypes.c_int64


def check_values(value, depth):
    need('json.depth', depth <= 48)
    if type(value) is dict:
        value = [*value, *value.values()]
    if type(value) is list:
        for item in value:
            check_values(item, depth + 1)
    elif type(value) is str:
        check('json.nul', '\0' not in value)
        value.encode()
    elif type(value) in (int, float) and not math.isfinite(value):
        raise ValueError


def unique_members(pairs):
    distinct('json.duplicate-key', 'members', (key for key, _ in pairs))
    return dict(pairs)


def parse(data):
    try:
        source = data.decode('utf-8-sig').lstrip(' \t\r\n')
        value, end = json.JSONDecoder(object_pairs_hook=unique_members).raw_decode(source)
        rest = source[end:].lstrip(' \t\r\n')
        check('json.nul' if rest.startswith('\0') else 'json.syntax', not rest)
        check_values(value, 0)
    except RecursionError:
        need('json.depth', False)
    except (ValueError, OverflowError):
        need('json.syntax', False)
    need('field.type', type(value) is dict)
    return value


def decode(frame, size):
    """None stands for content that is too large to look at."""
    length = ctypes.c_size_t(len(frame))
    need('zstd.frame', zstd.ZSTD_getFrameContentSize(frame, length) == size)
    need('zstd.frame', zstd.ZSTD_findFrameCompressedSize(frame, length) == len(frame))
    if size > LARGEST_DECODED:
        return None
    out = ctypes.create_string_buffer(size)
    need('zstd.data', zstd.ZSTD_decompress(out, ctypes.c_size_t(size), frame, length) == size)
    return out.raw


def read_binary(data):
    need('container.file-size', len(data) >= 4)
    need('container.signature', data.startswith(b'BEM\0PKG\0'))
    need('container.file-size', len(data) >= 40)
    major, minor, header, length, size, count, flags = struct.unpack_from('<HHIQQII', data, 8)
    need('container.version', major == 1 and minor <= 5)
    check('container.header', header == 40 and flags == 0)
    end = 40 + size + 32 * count
    need('container.sizes', size > 0 and end <= len(data) and length == len(data))
    waivable('container.manifest-limit', size <= 4 << 20)
    waivable('container.entry-limit', count <= (16384 if minor >= 2 else 4096))
    entries = list(struct.iter_unpack('<IIQQQ', data[40 + size:end]))
    for _, (codec, reserved, offset, stored, decoded) in each('directory', entries):
        need('container.entry', codec <= 1 and stored and decoded and offset + stored <= length)
        check('container.entry', reserved == 0 and offset == end)
        waivable('container.payload-limit', max(stored, decoded) <= 512 << 20)
        check('container.raw-size', codec == 1 or stored == decoded)
        end = offset + stored
    check('container.trailing-bytes', end == length)
    payloads = []
    for _, (codec, _, offset, stored, decoded) in each('directory', entries):
        content = data[offset:offset + stored]
        payloads.append((decoded, decode(content, decoded) if codec else content))
    return read_package(parse(data[40:40 + size]), minor, payloads)


def check_name(entry):
    name = entry.name
    check('zip.path', not name.startswith('/') and ':' not in name and '..' not in name.split('/'))


def zip_version(manifest):
    stated = manifest.get('format_version')
    implied = {'option_groups': 1, 'texture_slots': 2, 'parameters': 3, 'mesh_deformations': 3,
               'resources': 4, 'root_offset': 5, 'drivers': 5}
    minor = max(implied.get(key, 0) for key in [*manifest, ''])
    if type(stated) is str:
        number = re.match(r'1\.[\t-\r ]*([+-]?[0-9]+)', stated)
        major = re.match(r'([0-9]+)\.[0-9]', stated)
        minor = int(number[1]) if number else 0
        need('container.version', 0 <= minor <= 5 and not (major and int(major[1]) > 1))
    raising = {**CAPABILITIES, 'multi-resource-v1': 4, 'static-mesh-v1': 4}
    for name in values(manifest, 'required_capabilities *'):
        minor = max(minor, raising.get(str(name), 0))
    return minor


def values(root, path):
    level = [root]
    for key in path.split():
        if key == '*':
            level = [item for owner in level if type(owner) is list for item in owner]
        else:
            level = [owner[key] for owner in level if type(owner) is dict and key in owner]
    return level


def payload_count(manifest):
    paths = ('meshes * streams * payload', 'meshes * indices', 'meshes * draws * indices',
             'textures * payload', 'appearances * preview', 'drivers * sound payload',
             'mesh_deformations * frames * payload')
    for number in values(manifest, paths[1]) + values(manifest, paths[2]):
        check('field.range', type(number) is not int or is_u32(number))
    return 1 + max([n for path in paths for n in values(manifest, path) if is_u32(n)], default=-1)


def read_model(entries, folder):
    for _, entry in each('entries', entries):
        check_name(entry)
        check('zip.wrapper', entry.name.startswith(folder) or '/' not in entry.name)
    distinct('zip.duplicate', 'entries', (entry.name for entry in entries))
    named = {entry.name: entry for entry in reversed(entries)}
    source = extract('zip.entry', named[folder + 'manifest.json'])
    waivable('container.manifest-limit', len(source) <= 4 << 20)
    manifest = parse(source)
    payloads = []
    for n, _ in each('payloads', range(min(payload_count(manifest), len(entries) + 1))):
        names = (f'payloads/{n:04}.bin', f'payloads/{n}.bin', f'{n}.bin')
        present = [top + name for top in (folder, '') for name in names if top + name in named]
        need('zip.missing-payload', present)
        check('zip.wrapper', present[0].startswith(folder))
        payloads.append((named[present[0]].size, extract('zip.entry', named[present[0]])))
    read_package(manifest, zip_version(manifest), payloads)


def read_bundle(entries):
    members = [entry for entry in entries if entry.name.lower().endswith('.bem')]
    need('zip.no-manifest', members)
    need('bundle.limit', sum(entry.size for entry in members) <= 4 << 30)
    check('bundle.limit', len(members) <= 256 and len(entries) <= 8192)
    distinct('zip.duplicate', 'members', (e.name.encode('latin-1').lower() for e in members))
    ids = []
    for _, entry in each('members', members):
        check_name(entry)
        check('bundle.link', entry.origin != 3 or entry.attributes >> 28 != 0o12)
        content = extract('zip.entry', entry)
        ids.append(content is not None and read_binary(content).lower() or None)
    distinct('bundle.package-id', 'members', ids)


def read_zip(data):
    entries = [entry for entry in read_directory('zip.corrupt', data)
               if not entry.name.endswith('/') and not entry.name.startswith('__MACOSX/')]
    manifests = [e.name for e in entries if re.fullmatch(r'([^/]*/)?manifest\.json', e.name)]
    if 'manifest.json' in manifests:
        read_model(entries, '')
    elif manifests:
        read_model(entries, manifests[0][:-len('manifest.json')])
    else:
        read_bundle(entries)


def read_bem(data):
    (read_zip if data.startswith(b'PK\3\4') else read_binary)(data)
