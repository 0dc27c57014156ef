"""spec/bem.md 4, 5 and 8."""
from types import SimpleNamespace

from effects import read_effects
from faults import (array, check, distinct, each, exactly, fits, identifier, is_text, is_u32,
                    member, need, state, string, text, typed, u32, waivable)
from meshes import read_deformations, read_mesh
from selection import payload, prove, read_groups, read_operations, read_slots

CAPABILITIES = {
    'native-materials': 0, 'palette-u8': 0, 'indices-u32': 0, 'fixed-appearances': 0,
    'texture-astc': 0, 'composable-options': 1, 'keep-material-textures': 1, 'texture-slots': 2,
    'resource-bone-aliases': 2, 'body-parameters': 3, 'mesh-position-deltas': 3,
    'multi-resource-targets': 4, 'static-meshes': 4, 'material-overrides-v1': 5,
    'root-offset-v1': 5, 'dynamic-drivers-v1': 5}
PLATFORMS = ('windows-x64', 'android-arm64')
BLOCKS = {4: (1, 4), 63: (1, 1), 10: (4, 8), 26: (4, 8), 12: (4, 16), 27: (4, 16), 25: (4, 16),
          48: (4, 16), 49: (5, 16), 50: (6, 16)}


def read_capabilities(p):
    p.declared = typed(member(p.root, 'required_capabilities'), list)
    for _, name in each('capabilities', p.declared):
        need('field.string', is_text(typed(name, str)))
        if name in ('composable-options', 'fixed-appearances'):
            waivable('capability.selection-model', (name == 'fixed-appearances') == (p.minor == 0))
        else:
            waivable('capability.unknown', CAPABILITIES.get(name, 9) <= p.minor)
    distinct('capability.duplicate', 'capabilities', p.declared, waivable)
    waivable('capability.selection-model', p.minor == 0 or 'composable-options' in p.declared)


def read_baseline(label):
    rule = 'manifest.game-baseline'
    exactly(rule, label, *PLATFORMS, 'hotfix')
    check(rule, all(fits('[ -~]{1,64}', label[key]) for key in PLATFORMS))
    check(rule, is_u32(label['hotfix']) or fits('[0-9]{1,10}', label['hotfix']))


def is_path(path):
    return (len(path.encode()) <= 1024 and not {'\\', ':'} & set(path)
            and not {'', '.', '..'} & set(path.split('/')))


def read_resources(target):
    resources = array(target, 'resources', 'resource.list', 1, 32)
    for _, r in each('resources', resources):
        exactly('resource.fields', r, 'id', 'name', 'asset_path', 'platforms', 'lod')
        identifier(r, 'id')
        name, path = identifier(r, 'name'), string(r, 'asset_path')
        check('resource.path', is_path(path))
        check('resource.asset-path', fits(r'(?s)assets/.*\.prefab', path) and path == path.lower())
        check('resource.name', path.split('/')[-1] == name + '.prefab')
        check('resource.lod', u32(r, 'lod') <= 3)
        platforms = array(r, 'platforms', 'resource.platforms', 1)
        check('resource.platforms', sum(name in platforms for name in PLATFORMS) == len(platforms))
    distinct('resource.duplicate-id', 'resources', (r['id'] for r in resources))
    for platform in PLATFORMS:
        distinct('resource.duplicate-root', 'resources',
                 (r['name'] if platform in r['platforms'] else None for r in resources))
    return resources


def read_kind(p, owner):
    need('component.renderer-kind', string(owner, 'renderer_kind') in ('skinned', 'static'))
    check('capability.target', owner['renderer_kind'] == 'skinned' or 'static-meshes' in p.declared)


def read_receiver(p, c):
    check('target.mixed', 'bone_name_aliases' not in c)
    resource = [r for r in p.resources if r['id'] == string(c, 'resource')]
    need('component.resource', resource)
    read_kind(p, c)
    path = string(c, 'renderer_path')
    check('resource.path', not path or is_path(path))
    if fits('(?s)Mesh_all/lod[0-3](/.*)?', path):
        check('component.lod', int(path[12]) == resource[0]['lod'])
    check('component.static-bones', c['renderer_kind'] == 'skinned' or not c['bone_names'])
    for key in ('bone_names', 'materials'):
        for _, name in each(key, c[key]):
            check('field.string', is_text(typed(name, str)))


def read_aliases(p, c):
    rule = 'component.alias'
    aliases = array(c, 'bone_name_aliases', rule)
    waivable('capability.missing', not aliases or 'resource-bone-aliases' in p.declared)
    for _, alias in each('aliases', aliases):
        exactly(rule, alias, 'index', 'resource', 'name')
        need(rule, u32(alias, 'index') < len(c['bone_names']))
        check(rule, string(alias, 'resource') in ('world', 'ui'))
        check(rule, text(alias, 'name') != c['bone_names'][alias['index']])
    distinct(rule, 'aliases', ((alias['index'], alias['resource']) for alias in aliases))


def read_component(p, position, c):
    check('component.id', u32(c, 'id') == position)
    text(c, 'mesh_name')
    check('component.no-indices', u32(c, 'original_index_count') > 0)
    waivable('component.index-count', c['original_index_count'] % 3 == 0)
    for key, most in (('bone_names', 65536), ('materials', 256)):
        names = array(c, key, 'component.tables', 0, most if p.explicit else None)
        waivable('component.table-limit', p.explicit or len(names) <= most)
    if p.explicit:
        return read_receiver(p, c)
    check('target.mixed', not {'resource', 'renderer_kind', 'renderer_path'} & set(c))
    if 'bone_name_aliases' in c:
        read_aliases(p, c)


def read_target(p):
    target = typed(member(p.root, 'target'), dict)
    p.explicit = 'resources' in target
    identifier(target, 'profile_id')
    identifier(target, 'revision')
    waivable('target.platform', string(target, 'platform') == PLATFORMS[0])
    legacy = ('character_id', 'world_resource', 'ui_resource')
    check('target.mixed', not set(legacy if p.explicit else ('kind', 'id')) & set(target))
    if p.explicit:
        check('capability.target', 'multi-resource-targets' in p.declared)
        identifier(target, 'id')
        text(target, 'snapshot')
        check('target.kind', string(target, 'kind') in ('character', 'weapon'))
        p.resources = read_resources(target)
    else:
        if p.minor >= 4 or state['skip']:
            check('capability.target',
                  not {'multi-resource-targets', 'static-meshes'} & set(p.declared))
        _, world, ui = (identifier(target, key) for key in legacy)
        waivable('target.same-roots', world != ui)
    p.components = array(target, 'components', 'component.list', 1, 64 if p.explicit else None)
    waivable('component.limit', p.explicit or len(p.components) <= 64)
    for position, c in each('components', p.components):
        read_component(p, position, c)
    if not p.explicit:
        names = (c['mesh_name'] for c in p.components)
        return distinct('component.duplicate-mesh', 'components', names, waivable)
    for key in ('mesh_name', 'renderer_path'):
        distinct('component.duplicate-receiver', 'components',
                 ((c['resource'], c[key]) for c in p.components))
    for _, r in each('resources', p.resources):
        check('resource.empty', any(c['resource'] == r['id'] for c in p.components))


def read_texture(p, t):
    width, height, mips, form = (u32(t, key) for key in ('width', 'height', 'mips', 'format'))
    text(t, 'original_name')
    waivable('texture.r8-srgb', not (typed(member(t, 'srgb'), bool) and form == 63))
    need('texture.format', form in BLOCKS)
    need('texture.dimensions', width and height and 0 < mips <= 32)
    edge, block = BLOCKS[form]
    waivable('texture.dimension-limit', max(width, height) <= 32768 and mips <= 16
             and (form not in (10, 26, 12, 27, 25) or width % 4 == height % 4 == 0))
    size = sum(-max(width >> i, 1) // edge * (-max(height >> i, 1) // edge) * block
               for i in range(mips))
    need('texture.representation', size < 2**32)
    waivable('texture.size-limit', size <= (256 if p.minor >= 2 else 64) << 20)
    payload(p, t, 'payload', size)


def read_package(root, minor, payloads):
    """A payload is (size, content). Returns the package's id."""
    p = SimpleNamespace(root=root, minor=minor, payloads=payloads, candidates=0, mentioned=set())
    check('manifest.schema', u32(root, 'schema') == 1)
    need('manifest.version-mismatch', ('option_groups' in root) == (minor > 0))
    check('manifest.appearances',
          not (minor and {'appearances', 'default_appearance_id'} & set(root)))
    identifier(root, 'package_id')
    for key in ('name', 'author', 'version'):
        text(root, key)
    read_capabilities(p)
    if 'game_baseline' in root:
        read_baseline(root['game_baseline'])
    read_target(p)
    p.meshes, p.textures = (array(root, key, 'manifest.tables') for key in ('meshes', 'textures'))
    waivable('manifest.table-limit', max(len(p.meshes), len(p.textures)) <= 4096)
    for _, texture in each('textures', p.textures):
        read_texture(p, texture)
    read_groups(p)
    read_slots(p)
    for _, mesh in each('meshes', p.meshes):
        if p.explicit:
            read_kind(p, mesh)
        read_mesh(p, typed(mesh, dict))
    read_operations(p)
    read_deformations(p)
    read_effects(p)
    prove(p)
    return root['package_id']
