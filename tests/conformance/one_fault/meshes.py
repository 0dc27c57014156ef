"""spec/bem.md 7 and 9."""
import functools
import json
import math
import struct

from faults import (array, as_u32, check, distinct, each, identifier, is_u32, member, need, string,
                    text, typed, u32, waivable)
from selection import payload, read_bindings, read_condition

# Half a step beyond the largest f32 is 1e31.
HARMLESS_DELTA = 1e20
SIZES = (4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4)
SKINS = {4: ('<4B', [[13, 6, 4, 2, 0]]), 12: ('<4H4B', [[12, 4, 4, 2, 0], [13, 6, 4, 2, 8]]),
         32: ('<4f4I', [[12, 0, 4, 2, 0], [13, 10, 4, 2, 16]])}


def f32(value):
    try:
        return struct.unpack('f', struct.pack('f', value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)


def records(form, content):
    return struct.iter_unpack(form, content[:len(content) - len(content) % struct.calcsize(form)])


@functools.lru_cache(8)
def highest_index(content, width):
    whole = content[:len(content) - len(content) % width]
    if whole.count(0) == len(whole):
        return 0
    return max(memoryview(whole).cast({1: 'B', 2: 'H', 4: 'I', 8: 'Q'}[width]))


def read_indices(p, mesh, owner, count):
    width = mesh['index_size']
    content = payload(p, owner, 'indices', count * width)
    if width in (1, 2, 4, 8):
        waivable('mesh.index-range', highest_index(content, width) < mesh['vertex_count'])


def read_layout(mesh, static):
    filled = [0] * len(mesh['streams'])
    attributes = array(mesh, 'attributes', 'attribute.list', 1, 16)
    for _, attribute in each('attributes', attributes):
        need('attribute.shape', type(attribute) is list and len(attribute) >= 5)
        check('attribute.shape', len(attribute) == 5)
        semantic, form, dimension, stream, offset = map(as_u32, attribute[:5])
        need('attribute.range', form <= 11)
        check('attribute.range', semantic <= 13 and 1 <= dimension <= 4 and stream < len(filled))
        check('attribute.static-skin', not static or semantic not in (12, 13))
        if stream < len(filled):
            waivable('attribute.offset', offset == filled[stream])
            filled[stream] += dimension * SIZES[form]
    distinct('attribute.duplicate', 'attributes', (a[0] for a in attributes), waivable)
    for position, stream in each('streams', mesh['streams']):
        waivable('attribute.stride', filled[position] == stream['stride'])


def read_skin(p, mesh):
    stream, attributes = mesh['streams'][2], mesh['attributes']
    need('skin.stride', stream['stride'] in SKINS)
    waivable('skin.version', stream['stride'] != 32 or p.minor >= 2)
    form, declaration = SKINS[stream['stride']]
    waivable('skin.declaration',
             [a[:5] for a in attributes if a[3] == 2] == declaration and attributes[-1][0] == 13)
    for vertex in set(records(form, p.payloads[stream['payload']][1] or b'')):
        waivable('skin.index-range', max(vertex[-4:]) < len(mesh['bones']))
        if stream['stride'] == 12:
            waivable('skin.weight-sum', 64880 <= sum(vertex[:4]) <= 66190)
        if stream['stride'] == 32:
            total = f32(f32(f32(vertex[0] + vertex[1]) + vertex[2]) + vertex[3])
            waivable('skin.weight-sum', min(vertex[:4]) >= 0 and f32(0.99) <= total <= f32(1.01))


def donor(p, mesh, rule, component, table, position):
    """The donor's name for it. The mesh's resource is taken to be that of most of its donors."""
    need(rule, component < len(p.components) and position < len(p.components[component][table]))
    if p.explicit:
        check('donor.cross-resource', p.components[component]['resource'] == mesh['resource'])
    return p.components[component][table][position]


def main_resource(p, mesh):
    keys = ('bones', 'component'), ('draws', 'material_component')
    named = [part.get(key) for name, key in keys for part in mesh[name] if type(part) is dict]
    resources = [p.components[n]['resource'] for n in named if is_u32(n) and n < len(p.components)]
    return max(resources, key=resources.count, default=None)


def read_draws(p, mesh):
    end = 0
    for _, draw in each('draws', mesh['draws']):
        count = u32(draw, 'count')
        need('draw.empty', count)
        waivable('draw.triangles', count % 3 == 0)
        name = donor(p, mesh, 'draw.donor', u32(draw, 'material_component'), 'materials',
                     u32(draw, 'material_slot'))
        waivable('draw.material-name', text(draw, 'material_name') == name)
        read_bindings(p, array(draw, 'textures', 'draw.textures'))
        if p.minor == 0:
            waivable('draw.tiling', u32(draw, 'start') == end)
            end += count
        else:
            read_condition(p, draw.get('when', True))
            read_indices(p, mesh, draw, count)
            p.candidates += 1
    if p.minor == 0:
        need('mesh.counts', u32(mesh, 'index_count'))
        waivable('mesh.index-count', mesh['index_count'] % 3 == 0 and mesh['index_count'] <= 2**24)
        waivable('draw.tiling', end == mesh['index_count'])
        read_indices(p, mesh, mesh, mesh['index_count'])


def read_mesh(p, mesh):
    check('target.mixed', p.explicit or 'renderer_kind' not in mesh)
    static = p.explicit and mesh['renderer_kind'] == 'static'
    need('mesh.counts', u32(mesh, 'vertex_count') and u32(mesh, 'index_size'))
    check('mesh.counts', mesh['index_size'] in (2, 4))
    waivable('mesh.vertex-limit', mesh['vertex_count'] <= 2**20)
    for _, stream in each('streams', array(mesh, 'streams', 'mesh.streams', 1 if static else 3, 3)):
        need('mesh.stride', u32(stream, 'stride'))
        waivable('mesh.stride-limit', stream['stride'] <= 64)
        payload(p, stream, 'payload', mesh['vertex_count'] * stream['stride'])
    read_layout(mesh, static)
    bones = array(mesh, 'bones', 'palette.list', not static,
                  0 if static else 256 if p.explicit else None)
    waivable('palette.limit', p.explicit or len(bones) <= 256)
    array(mesh, 'draws', 'draw.list', 1)
    mesh['resource'] = main_resource(p, mesh) if p.explicit else None
    for _, bone in each('bones', bones):
        name = donor(p, mesh, 'palette.donor', u32(bone, 'component'), 'bone_names',
                     u32(bone, 'index'))
        waivable('palette.name', text(bone, 'name') == name)
    read_draws(p, mesh)
    if not static:
        read_skin(p, mesh)


def is_tick(parameter, tick):
    return (parameter['min'] <= tick <= parameter['max']
            and (tick - parameter['min']) % parameter['step'] == 0)


def read_parameter(p, q):
    identifier(q, 'id')
    text(q, 'name')
    for key in ('min', 'max', 'step', 'neutral', 'default'):
        need('parameter.incomplete', key in q)
        u32(q, key)
    need('parameter.range', q['step'])
    check('parameter.range', q['min'] < q['max'] <= 1000
          and all(is_tick(q, q[key]) for key in ('max', 'neutral', 'default')))
    read_condition(p, q.get('available_when', True))


def read_deltas(p, mesh, frame):
    content, count = payload(p, frame, 'payload'), frame['count']
    size = int.from_bytes(content[:4], 'little')
    need('delta.size', size and len(content) >= 4 + size + 16 * count)
    check('delta.size', len(content) == 4 + size + 16 * count)
    try:
        header = json.loads(content[4:4 + size].decode(), object_pairs_hook=sorted)
    except (ValueError, TypeError):
        header = None
    expected = [('count', count), ('encoding', frame['encoding'])]
    check('delta.header', size <= 4096 and repr(header) == repr(expected))
    moves = list(records('<I3f', content[4 + size:][:16 * count]))
    vertices = mesh['vertex_count']
    for _, move in each('records', moves, lambda m: m[0] >= vertices or not math.isfinite(sum(m))):
        need('delta.vertex', move[0] < vertices)
        need('delta.not-finite', False)
    distinct('delta.vertex', 'records', (move[0] for move in moves))
    return moves


def read_frames(p, mesh, parameter, frames):
    moves, before = [], -1
    for _, frame in each('frames', frames):
        value = u32(frame, 'value')
        check('frame.order', is_tick(parameter, value) and value > before)
        before = value
        # A reader that overlooks the type of `neutral` takes any true value.
        if frame.get('neutral'):
            check('frame.neutral', value == parameter['neutral'] and 'payload' not in frame)
            check('frame.keys', frame['neutral'] is True
                  and set(frame) <= {'value', 'neutral', 'payload'})
            continue
        check('frame.keys', set(frame) <= {'value', 'payload', 'count', 'encoding'})
        check('frame.data', value != parameter['neutral'])
        need('frame.data', u32(frame, 'count') <= mesh['vertex_count'])
        check('frame.data', string(frame, 'encoding') == 'sparse-position-f32')
        moves += read_deltas(p, mesh, frame)
        check_bases(p, mesh, moves[len(moves) - frame['count']:])
    ends = frames[0]['value'], frames[-1]['value']
    check('frame.coverage', ends == (parameter['min'], parameter['max'])
          and any(f.get('neutral') or f['value'] == parameter['neutral'] for f in frames))
    return moves


def base_positions(p, mesh):
    *_, stream, offset = next(a for a in mesh['attributes'] if a[0] == 0)
    stream = mesh['streams'][stream]
    form = f'<{offset}x3f{stream["stride"] - offset - 12}x'
    return list(records(form, p.payloads[stream['payload']][1]))


def check_bases(p, mesh, moves):
    bases = base_positions(p, mesh) if moves else []
    for _ in each('records', moves, lambda move: not math.isfinite(sum(bases[move[0]]))):
        need('delta.base-not-finite', False)


def check_bounds(p, mesh, moves, bounds):
    """`bounds` carries (rounded, sum) from channel to channel, by vertex, axis and direction."""
    extremes = {}
    for vertex, *delta in moves:
        for axis, value in enumerate(delta):
            if abs(value) > HARMLESS_DELTA:
                key = vertex, axis, value > 0
                extremes[key] = max(extremes.get(key, 0), value, key=abs)
    bases = base_positions(p, mesh) if extremes else []
    for key, value in extremes.items():
        base = bases[key[0]][key[1]]
        rounded, total = bounds.get(key, (base, 0))
        bounds[key] = f32(rounded + value), total + value
        need('delta.overflow', math.isfinite(bounds[key][0] + f32(base + bounds[key][1])))


def read_deformations(p):
    for key, capability, most in (('parameters', 'body-parameters', 64),
                                  ('mesh_deformations', 'mesh-position-deltas', 4096)):
        need('parameter.list', key not in p.root or p.minor >= 3 and type(p.root[key]) is list)
        waivable('parameter.limit', len(p.root.get(key, [])) <= most)
        waivable('capability.missing', not p.root.get(key) or capability in p.declared)
    parameters, p.channels = p.root.get('parameters', []), p.root.get('mesh_deformations', [])
    for _, parameter in each('parameters', parameters):
        read_parameter(p, parameter)
    distinct('parameter.duplicate-id', 'parameters', (q['id'] for q in parameters))
    p.parameters, bounds = {q['id']: q for q in parameters}, {}
    for _, channel in each('channels', p.channels):
        need('channel.mesh', u32(channel, 'mesh') < len(p.meshes))
        need('channel.parameter', typed(member(channel, 'parameter'), str) in p.parameters)
        mesh = p.meshes[channel['mesh']]
        positions = [a for a in mesh['attributes'] if a[0] == 0]
        need('channel.position', [a[1:3] for a in positions] == [[0, 3]]
             and positions[0][4] + 12 <= mesh['streams'][positions[0][3]]['stride'])
        moves = read_frames(p, mesh, p.parameters[channel['parameter']],
                            array(channel, 'frames', 'frame.list', 2, 64))
        check_bounds(p, mesh, moves, bounds.setdefault(channel['mesh'], {}))
    distinct('channel.mesh', 'channels', ((c['mesh'], c['parameter']) for c in p.channels))
