"""spec/bem.md 6 and 11, by trying every combination of the groups that some condition names."""
import itertools
import math

from faults import (Unusable, array, check, distinct, each, exactly, identifier, is_u32, member,
                    need, state, string, text, typed, u32, waivable)

MOST_TRIED = 2000


def payload(p, owner, key, size=None):
    need('payload.id', u32(owner, key) < len(p.payloads))
    check('payload.size', size in (None, p.payloads[owner[key]][0]))
    return p.payloads[owner[key]][1] or b''


def read_condition(p, condition, visible=None, depth=0):
    check('condition.depth', depth <= 16)
    if type(condition) is bool:
        return
    need('condition.node', type(condition) is dict and len(condition) == 1)
    (operator, value), = condition.items()
    need('condition.operator', operator in ('eq', 'all', 'any', 'not'))
    if operator == 'eq':
        need('condition.eq', type(value) is list and len(value) == 2)
        group, choice = typed(value[0], str), typed(value[1], str)
        need('condition.choice', choice in p.choices.get(group, ()))
        need('condition.order', visible is None or group in visible)
        p.mentioned.add(group)
    elif operator == 'not':
        read_condition(p, value, visible, depth + 1)
    else:
        for _, operand in each('operands', array(condition, operator, 'condition.operands', 1, 32)):
            read_condition(p, operand, visible, depth + 1)


def read_groups(p):
    p.groups = array(p.root, 'option_groups', 'group.list', p.minor < 3) if p.minor else []
    waivable('group.limit', len(p.groups) <= 64)
    p.choices = {}
    for _, group in each('groups', p.groups):
        text(group, 'name')
        ids = []
        for _, choice in each('choices', array(group, 'choices', 'group.choices', 1)):
            ids.append(identifier(choice, 'id'))
            text(choice, 'name')
        waivable('group.choice-limit', len(ids) <= (64 if p.minor >= 2 else 16))
        distinct('group.duplicate-choice', 'choices', ids)
        need('group.default', string(group, 'default') in ids)
        p.choices.setdefault(identifier(group, 'id'), ids)
    ids = [group['id'] for group in p.groups]
    distinct('group.duplicate-id', 'groups', ids)
    for position, group in each('groups', p.groups):
        read_condition(p, group.get('available_when', True), ids[:position])
    p.constraints = p.root.get('selection_constraints', []) if p.minor else []
    need('condition.constraints', type(p.constraints) is list)
    for _, constraint in each('constraints', p.constraints):
        read_condition(p, constraint)


def read_slots(p):
    p.slots = p.root.get('texture_slots', [])
    need('slot.list', type(p.slots) is list)
    waivable('slot.limit', len(p.slots) <= 1024)
    waivable('capability.missing', not p.slots or 'texture-slots' in p.declared)
    p.replaced = {}
    for _, slot in each('slots', p.slots):
        exactly('slot.fields', slot, 'id', 'candidates')
        names = []
        candidates = array(slot, 'candidates', 'slot.candidates', 1)
        for _, candidate in each('slot candidates', candidates):
            need('slot.fields', type(candidate) is dict and 'texture' in candidate)
            check('slot.fields', set(candidate) <= {'texture', 'when'})
            read_condition(p, candidate.get('when', True))
            p.candidates += 1
            if candidate['texture'] is not None:
                need('binding.reference', u32(candidate, 'texture') < len(p.textures))
                names.append(p.textures[candidate['texture']]['original_name'])
        need('slot.original', names)
        check('slot.original', len(set(names)) == 1)
        p.replaced[identifier(slot, 'id')] = names[0]
    distinct('slot.duplicate-id', 'slots', (slot['id'] for slot in p.slots))


def read_bindings(p, entries):
    names = {}
    for _, entry in each('texture list', entries):
        if is_u32(entry):
            need('binding.reference', entry < len(p.textures))
            name = p.textures[entry]['original_name']
        else:
            exactly('binding.reference', entry, 'slot')
            need('binding.reference', type(entry['slot']) is str and entry['slot'] in p.replaced)
            check('binding.reference', p.minor >= 2 or not state['skip'])
            name = p.replaced[entry['slot']]
        names[len(names)] = None if entry in entries[:len(names)] else name
    distinct('binding.reference', 'texture list', map(str, entries))
    distinct('binding.original-twice', 'texture list', names.values())


def read_keep_overrides(p, component, operation):
    waivable('capability.missing', 'keep-material-textures' in p.declared)
    overrides = array(operation, 'material_overrides', 'keep.list', 1)
    waivable('keep.limit', len(overrides) <= 256)
    for _, override in each('keep overrides', overrides):
        need('keep.slot', u32(override, 'material_slot') < len(component['materials']))
        name = component['materials'][override['material_slot']]
        waivable('keep.identity', text(override, 'material_name') == name)
        most = 64 if p.minor >= 2 or state['skip'] else 32
        read_bindings(p, array(override, 'textures', 'keep.textures', 1, most))
    distinct('keep.identity', 'keep overrides', (o['material_slot'] for o in overrides), waivable)


def read_operation(p, component, operation):
    verb = string(operation, 'operation')
    need('operation.verb', verb in ('keep', 'hide', 'replace'))
    if 'material_overrides' in operation:
        need('operation.overrides', verb == 'keep' and p.minor > 0)
        read_keep_overrides(p, component, operation)
    if verb == 'replace':
        need('operation.mesh', u32(operation, 'mesh') < len(p.meshes))
    if verb == 'replace' and p.explicit:
        mesh = p.meshes[operation['mesh']]
        check('donor.replacement-resource', mesh['resource'] == component['resource'])
        check('donor.replacement-kind', mesh['renderer_kind'] == component['renderer_kind'])


def each_component(p, owner, key):
    items = member(owner, key)
    need('operation.coverage', type(items) is list and len(items) == len(p.components))
    for position, item in each('operations', items):
        check('operation.target', u32(item, 'target') == position)
        yield p.components[position], item


def read_appearances(p):
    appearances = array(p.root, 'appearances', 'appearance.list', 1)
    waivable('appearance.limit', len(appearances) <= 64)
    for _, appearance in each('appearances', appearances):
        identifier(appearance, 'id')
        text(appearance, 'name')
        for component, operation in each_component(p, appearance, 'components'):
            read_operation(p, component, operation)
        if 'preview' in appearance:
            content = payload(p, appearance, 'preview')
            check('appearance.preview', content.startswith(b'\x89PNG\r\n\x1a\n'))
    ids = [appearance['id'] for appearance in appearances]
    distinct('appearance.duplicate-id', 'appearances', ids)
    check('appearance.default', string(p.root, 'default_appearance_id') in ids)


def read_operations(p):
    if p.minor == 0:
        return read_appearances(p)
    for component, rule in each_component(p, p.root, 'component_rules'):
        for _, candidate in each('candidates', array(rule, 'candidates', 'rule.candidates', 1)):
            read_operation(p, component, candidate)
            read_condition(p, candidate.get('when', True))
            p.candidates += 1
    waivable('rule.candidate-limit', p.candidates <= (4096 if p.minor >= 2 else 512))


def holds(condition, effective):
    if type(condition) is bool:
        return condition
    (operator, value), = condition.items()
    if operator == 'eq':
        return effective.get(value[0]) == value[1]
    if operator == 'not':
        return not holds(value, effective)
    return (all if operator == 'all' else any)(holds(operand, effective) for operand in value)


def settle(p, saved):
    effective = {}
    for group in p.groups:
        if holds(group.get('available_when', True), effective):
            effective[group['id']] = saved.get(group['id'], group['default'])
    return effective


def true_ones(p, items, effective):
    return [item for item in items if p.minor == 0 or holds(item.get('when', True), effective)]


def true_candidate(p, prefix, owner, effective):
    true = true_ones(p, owner['candidates'], effective)
    check(f'options.{prefix}no-candidate', true)
    check(f'options.{prefix}many-candidates', len(true) <= 1)
    return true[0] if true else {}


def mesh_payloads(p, position, draws, effective):
    mesh = p.meshes[position]
    ids = [stream['payload'] for stream in mesh['streams']]
    ids += [draw['indices'] for draw in draws] if p.minor else [mesh['indices']]
    return ids + [frame['payload'] for channel in p.channels if channel['mesh'] == position
                  if holds(p.parameters[channel['parameter']].get('available_when', True),
                           effective)
                  for frame in channel['frames'] if 'payload' in frame]


def check_selection(p, operations, effective):
    slots = {slot['id']: true_candidate(p, 'slot-', slot, effective).get('texture')
             for _, slot in each('slots', p.slots)}
    binders, ids = [], []
    for _, operation in each('operations', operations):
        if p.minor:
            operation = true_candidate(p, '', operation, effective)
        binders += operation.get('material_overrides', [])
        if operation.get('operation') != 'replace':
            continue
        draws = true_ones(p, p.meshes[operation['mesh']]['draws'], effective)
        check('options.no-draw', draws)
        waivable('budget.draws', len(draws) <= 256)
        total = sum(draw['count'] for draw in draws) if p.minor else 0
        need('budget.index-representation', total < 2**32)
        waivable('budget.indices', total <= 2**24)
        binders += draws
        ids += mesh_payloads(p, operation['mesh'], draws, effective)
    bound = {slots[entry['slot']] if type(entry) is dict else entry
             for binder in binders for entry in binder['textures']} - {None}
    check('budget.bindings', len(bound) <= (64 if p.minor >= 2 or state['skip'] else 32))
    ids += [p.textures[position]['payload'] for position in bound]
    limit = (512, 768, 1536)[min(p.minor, 2)] << 20
    waivable('budget.decoded', sum(p.payloads[n][0] for n in set(ids)) <= limit)
    waivable('budget.resident', sum(p.payloads[n][0] for n in ids) <= limit)


def prove(p):
    if p.minor == 0:
        for _, appearance in each('appearances', p.root['appearances']):
            check_selection(p, appearance['components'], {})
        return
    defaults = settle(p, {})
    for _, constraint in each('constraints', p.constraints):
        check('options.default-illegal', holds(constraint, defaults))
    groups = sorted(p.mentioned)
    if math.prod(len(p.choices[group]) for group in groups) > MOST_TRIED:
        state['unproved'] = True
        raise Unusable
    for choices in itertools.product(*(p.choices[group] for group in groups)):
        effective = settle(p, dict(zip(groups, choices)))
        if all(holds(constraint, effective) for constraint in p.constraints):
            check_selection(p, p.root['component_rules'], effective)
