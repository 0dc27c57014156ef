"""spec/bem.md 10."""
import struct

from faults import (as_u32, check, distinct, each, fits, is_id, is_number, is_u32, need, state,
                    waivable)
from meshes import f32
from selection import payload

PROPERTY, KEYWORD = '_[A-Za-z0-9_]{1,95}', '[A-Z0-9_]{2,96}'
OVERRIDES = (('floats', 32, -128, 128), ('colors', 16, 0, 8), ('vectors', 8, -65536, 65536),
             ('disable_keywords', 16, None, None), ('enable_keywords', 16, None, None))


def is_list(value, length):
    return type(value) is list and len(value) == length


def read_overrides(overrides):
    need('override.type', type(overrides) is dict)
    for key, quota, low, high in OVERRIDES:
        shape = list if low is None else dict
        entries = overrides.get(key, shape())
        need('override.type', type(entries) is shape)
        check('override.quota', len(entries) <= quota * (4 if state['skip'] else 1))
        for _, name in each(key, entries):
            need('override.type', type(name) is str)
            pattern = '[ -~]{1,96}' if state['skip'] else KEYWORD if low is None else PROPERTY
            check('override.name', fits(pattern, name))
            if low is None:
                continue
            need('override.type', key == 'floats' or is_list(entries[name], 4))
            numbers = [entries[name]] if key == 'floats' else entries[name]
            for _, number in enumerate(numbers) if key == 'floats' else each('numbers', numbers):
                need('override.type', type(number) in (int, float, bool))
                waivable('override.range', low <= number <= high)


def read_root_offset(offset):
    if type(offset) is not dict or 'path' not in offset:
        return waivable('root-offset.format', False)
    need('field.type', type(offset['path']) is str)
    if not is_list(offset.get('translation'), 3) and not is_list(offset.get('translation_bits'), 3):
        return waivable('root-offset.format', False)
    numbers = []
    if is_list(offset.get('translation'), 3):
        for _, number in each('translation', offset['translation']):
            need('field.type', type(number) in (int, float, bool))
            numbers.append(f32(number))
    else:
        for _, bits in each('translation_bits', offset['translation_bits']):
            numbers += struct.unpack('f', struct.pack('I', as_u32(bits)))
    path = offset['path']
    waivable('root-offset.path',
             len(path) <= 256 and fits('[A-Za-z0-9_ -]+(/[A-Za-z0-9_ -]+)*', path))
    x, y, z = (f32(number * number) for number in numbers)
    waivable('root-offset.length', f32(f32(x + y) + z) <= f32(0.040001))


def field(holds):
    need('driver.field', holds)


def is_range(binding, low, high):
    ends = binding.get('range', [0, 1])
    return is_list(ends, 2) and all(is_number(end, low, high) for end in ends) and ends[0] < ends[1]


def read_binding(p, binding):
    field(type(binding) is dict)
    kind = binding.get('type', 'morph_parameter')
    if kind in ('morph_parameter', 'blend_shape'):
        field(type(binding.get('target')) is str and is_range(binding, 0, 1))
        return check('driver.target', binding['target'] in p.parameters)
    if kind == 'material_keyword':
        field(fits(KEYWORD, binding.get('keyword')))
        field(is_number(binding.get('threshold', 0), 0, 1))
    elif kind == 'material_float':
        field(fits(PROPERTY, binding.get('property')) and is_range(binding, -128, 128))
    else:
        field(kind == 'material_color' and fits(PROPERTY, binding.get('property')))
        field(is_list(binding.get('colors'), 2) and all(is_list(c, 4) for c in binding['colors']))
        for _, number in each('numbers', binding['colors'][0] + binding['colors'][1]):
            field(is_number(number, 0, 8))
    component, slot = binding.get('component', 0), binding.get('material_slot', 0)
    field(is_u32(component) and is_u32(slot))
    check('driver.target',
          component < len(p.components) and slot < len(p.components[component]['materials']))


def read_sound(p, sound):
    need('sound.object', type(sound) is dict and 'payload' in sound)
    payload(p, sound, 'payload')
    check('sound.size', 16 <= p.payloads[sound['payload']][0] <= 32 << 20)
    gain = sound.get('gain', 1)
    check('sound.range', type(gain) is bool or is_number(gain, 0, 2))
    check('sound.range', is_number(sound.get('offset_seconds', 0), 0, 60))


def read_driver(p, driver):
    field(type(driver) is dict and is_id(driver.get('id')))
    field(fits('(?s).{1,64}', driver.get('name', 'a')))
    field(driver.get('waveform', 'sine') in ('pingpong', 'sine', 'sawtooth', 'step', 'jitter'))
    field(driver.get('playback', 'loop') in ('loop', 'once'))
    field(type(driver.get('default_playing', False)) is bool)
    for key in ('base_frequency', 'speed_multiplier'):
        field(is_number(driver.get(key, 1), 0, 10))
    bindings = driver.get('bindings', [])
    field(type(bindings) is list)
    check('driver.limit', len(bindings) <= 32)
    check('driver.empty', bindings or 'sound' in driver)
    for _, binding in each('bindings', bindings):
        read_binding(p, binding)
    if 'sound' in driver:
        read_sound(p, driver['sound'])


def read_effects(p):
    for _, mesh in each('meshes', p.meshes):
        for _, draw in each('draws', mesh['draws']):
            if 'material_overrides' in draw:
                need('effects.version', p.minor == 5)
                waivable('capability.effects', 'material-overrides-v1' in p.declared)
                read_overrides(draw['material_overrides'])
    for key in [key for key in ('root_offset', 'visual_root_offset') if key in p.root][:1]:
        need('effects.version', p.minor == 5)
        waivable('capability.effects',
                 {'root-offset-v1', 'material-overrides-v1'} & set(p.declared))
        read_root_offset(p.root[key])
    need('driver.list', 'drivers' not in p.root or p.minor == 5 and type(p.root['drivers']) is list)
    drivers = p.root.get('drivers', [])
    check('driver.limit', len(drivers) <= 16)
    waivable('capability.effects', not drivers or 'dynamic-drivers-v1' in p.declared)
    for _, driver in each('drivers', drivers):
        read_driver(p, driver)
    distinct('driver.duplicate-id', 'drivers', (driver['id'] for driver in drivers))
