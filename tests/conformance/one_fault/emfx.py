"""spec/emfx.md: the errors of actors and motions."""
import math
import struct
from types import SimpleNamespace

from faults import check, each, need

ATTRIBUTE_SIZES = {0: 12, 1: 12, 2: 16, 3: 8, 4: 4, 5: 4, 6: 16, 7: 12}
ACTOR_VERSIONS = {0: 4, 1: 2, 2: 4, 3: 3, 4: 2, 5: 2, 6: 1, 7: 4, 8: 1, 9: 1, 11: 1, 12: 1, 13: 2,
                  14: 1, 15: 1}


class Cursor:
    def __init__(self, data, signature):
        self.data, self.at, self.order = data, 0, '<'
        check('emfx.signature', self.take(4) == signature)
        major, minor, order, _ = self.take(4)
        check('emfx.version', (major, minor) == (1, 0))
        check('emfx.byte-order', order <= 1)
        self.order = '>' if order == 1 else '<'

    def take(self, size):
        need('emfx.truncated', self.at + size <= len(self.data))
        self.at += size
        return self.data[self.at - size:self.at]

    def read(self, form):
        return struct.unpack(self.order + form, self.take(struct.calcsize('<' + form)))

    def possible(self, count, least):
        need('emfx.count', count * least <= len(self.data) - self.at)
        return count

    def items(self, count, form):
        size = struct.calcsize('<' + form)
        content = self.take(self.possible(count, size) * size)
        return list(struct.iter_unpack(self.order + form, content))

    def strings(self, count):
        for _ in range(count):
            self.take(self.possible(*self.read('I'), 1))

    def is_header(self, at):
        if at + 12 > len(self.data):
            return False
        kind, _, version = struct.unpack_from(self.order + 'III', self.data, at)
        return kind < 256 and 0 < version < 256

    def take_spare(self, size):
        end = self.at + size
        if 0 < size and end <= len(self.data) and (
                end == len(self.data) or self.is_header(end) or not self.is_header(self.at)):
            self.take(size)

    def chunks(self):
        """Gives (type, version, length). Bytes that are no chunk are only a warning."""
        while any(self.data[self.at:self.at + 12]):
            kind, length, version = self.read('III')
            yield kind, version, length


def read_node(c, actor, form):
    *_, x, y, z = c.read('14f')
    c.take(20 if form == 4 else 16)
    parent, = c.read('i')
    c.take((0, 4, 68, 76)[form - 1])
    c.strings(1)
    actor.nodes.append(SimpleNamespace(parent=parent, flat=x * y * z == 0))


def check_node(actor, node):
    check('xac.node.index', node < len(actor.nodes))


def read_mesh(c, actor, version):
    node, level = c.read('II') if version == 2 else (*c.read('I'), 0)
    originals, vertices, indices, submeshes, attributes, collision = c.read('5IB3x')
    check_node(actor, node)
    found = {}
    for _ in each('attributes', range(c.possible(attributes, 12))):
        kind, size = c.read('II4x')
        check('xac.mesh.attribute-size', ATTRIBUTE_SIZES.get(kind, size) == size)
        found.setdefault(kind, c.take(c.possible(vertices, size) * size))
    check('xac.mesh.missing-attribute', not vertices or 0 in found)
    numbers = struct.unpack_from(f'{c.order}{len(found.get(5, b"")) // 4}I', found.get(5, b''))
    for _ in each('vertices', numbers, lambda number: number >= originals):
        check('xac.mesh.original-vertex', False)
    c.possible(indices, 4)
    totals = 0, 0
    for _ in each('submeshes', range(c.possible(submeshes, 16))):
        count, own, _, bones = c.read('4I')
        check('xac.mesh.triangles', count % 3 == 0)
        for _ in each('indices', c.read(f'{c.possible(count, 4)}I'), lambda index: index >= own):
            check('xac.mesh.vertex-index', False)
        c.items(bones, 'I')
        totals = totals[0] + count, totals[1] + own
    check('xac.mesh.totals', totals == (indices, vertices))
    actor.meshes[node, level, bool(collision)] = SimpleNamespace(
        originals=originals, vertices=vertices, skinnable=not vertices or 5 in found, skinned=False)


def read_skin(c, actor, version):
    node, level = c.read('II') if version == 4 else (*c.read('I'), 0)
    count, collision = c.read('IB3x' if version == 2 else '4xIB3x')
    mesh = actor.meshes.get((node, level, bool(collision)))
    need('xac.mesh.absent', mesh)
    check('xac.skin.repeated', not mesh.skinned)
    check('xac.mesh.missing-attribute', mesh.skinnable)
    mesh.skinned, influences = True, c.items(count, 'fH2x')
    for _, (_, bone) in each('influences', influences):
        check_node(actor, bone)
    need('emfx.truncated', mesh.originals * 8 <= len(c.data) - c.at)
    for _, (first, length) in each('ranges', c.items(mesh.originals, 'II')):
        check('xac.skin.range', not length or first + length <= count)
        actor.weighted |= {bone for weight, bone in influences[first:first + length]
                           if 0 < weight < math.inf}


def read_target(c, actor):
    level, sets, transforms = c.read('8x3I4x')
    c.strings(1)
    for _ in each('delta sets', range(c.possible(sets, 16))):
        node, count = c.read('I8xI')
        mesh = actor.meshes.get((node, level, False))
        check('xac.mesh.absent', mesh)
        c.take(c.possible(count, 16) * 12)
        for _, (vertex,) in each('deltas', c.items(count, 'I')):
            check('xac.mesh.vertex-index', not mesh or vertex < mesh.vertices)
    for _, (node,) in each('transforms', c.items(transforms, 'I56x')):
        check_node(actor, node)


def read_material(c, version):
    layers, = c.read('87xB' if version == 3 else '83xB')
    c.strings(1)
    for _ in range(layers if version > 1 else 0):
        c.take(28)
        c.strings(1)


def read_fx_material(c):
    *counts, bitmaps = c.read('6I')
    c.strings(3)
    for count, size in zip(counts, (4, 4, 16, 1, 12)):
        for _ in range(count):
            c.take(size)
            c.strings(1)
    c.strings(2 * bitmaps)


def read_actor_chunk(c, actor, kind, version, length):
    if version > ACTOR_VERSIONS.get(kind, -1) or (kind, version) == (2, 1):
        c.take(length)
    elif kind == 0:
        read_node(c, actor, version)
    elif kind == 11:
        for _ in range(c.possible(*c.read('I4x'), 160)):
            read_node(c, actor, 4)
    elif kind in (1, 2):
        (read_mesh, read_skin)[kind - 1](c, actor, version)
    elif kind == 3:
        read_material(c, version)
    elif kind == 5:
        read_fx_material(c)
    elif kind == 13:
        size = len(c.take(8 + 4 * version))
        c.take_spare(length - size)
    elif kind in (9, 12):
        for _ in each('targets', range(c.possible(*c.read('I4x'), 28) if kind == 12 else 1)):
            read_target(c, actor)
    elif kind in (14, 15):
        for _, (node,) in each('listed nodes', c.items(*c.read('I'), 'H')):
            check('xac.node.index', node == 65535 or node < len(actor.nodes))
    elif kind == 8:
        read_actor(c.take(c.possible(*c.read('4xI'), 1)))
    else:
        c.take(length)


def ancestry(nodes, position):
    line = [position]
    while 0 <= nodes[line[-1]].parent < len(nodes) and len(line) <= len(nodes):
        line.append(nodes[line[-1]].parent)
    return line


def read_actor(data):
    c = Cursor(data, b'XAC ')
    actor = SimpleNamespace(nodes=[], meshes={}, weighted=set())
    for chunk in c.chunks():
        read_actor_chunk(c, actor, *chunk)
    for position, node in each('nodes', actor.nodes):
        check('xac.node.parent', -1 <= node.parent < len(actor.nodes))
        line = ancestry(actor.nodes, position)
        check('xac.node.cycle', position not in line[1:])
        check('xac.skin.singular-bind',
              position not in actor.weighted or not any(actor.nodes[n].flat for n in line))


def read_track(c, form):
    rotation = 8 if form == 3 else 16
    counts = c.read(f'{4 * rotation + 48}x4I{4 * (form > 1)}x')
    c.strings(1)
    for count, size in zip(counts, (12, rotation, 12, rotation)):
        for _ in each('keys', c.items(count, f'{size}xf'), lambda key: not math.isfinite(key[0])):
            check('xsm.key.time', False)


def read_motion(data):
    c = Cursor(data, b'XSM ')
    for kind, version, length in c.chunks():
        check('xsm.wavelet', kind != 203)
        if kind == 200 and version <= 3:
            read_track(c, version)
        elif kind == 202 and version <= 2:
            for _ in each('tracks', range(c.possible(*c.read('I'), 104))):
                read_track(c, version + 1)
        else:
            c.take(length)
