/* spec/bem.md 4.2: the capabilities that a package declares, and those that it needs. */
#include "bem/manifest/reader.h"

const char *const BEM_CAPABILITY_NAMES[CAP_COUNT + 1] = {
    [CAP_NATIVE_MATERIALS] = "native-materials",
    [CAP_PALETTE_U8] = "palette-u8",
    [CAP_INDICES_U32] = "indices-u32",
    [CAP_FIXED_APPEARANCES] = "fixed-appearances",
    [CAP_TEXTURE_ASTC] = "texture-astc",
    [CAP_COMPOSABLE_OPTIONS] = "composable-options",
    [CAP_KEEP_TEXTURES] = "keep-material-textures",
    [CAP_TEXTURE_SLOTS] = "texture-slots",
    [CAP_BONE_ALIASES] = "resource-bone-aliases",
    [CAP_PARAMETERS] = "body-parameters",
    [CAP_POSITION_DELTAS] = "mesh-position-deltas",
    [CAP_MULTI_RESOURCE] = "multi-resource-targets",
    [CAP_STATIC_MESHES] = "static-meshes",
    [CAP_MATERIAL_OVERRIDES] = "material-overrides-v1",
    [CAP_ROOT_OFFSET] = "root-offset-v1",
    [CAP_DRIVERS] = "dynamic-drivers-v1",
};

const uint32_t BEM_CAPABILITY_MINORS[CAP_COUNT] = {
    [CAP_COMPOSABLE_OPTIONS] = 1, [CAP_KEEP_TEXTURES] = 1, [CAP_TEXTURE_SLOTS] = 2,
    [CAP_BONE_ALIASES] = 2,       [CAP_PARAMETERS] = 3,    [CAP_POSITION_DELTAS] = 3,
    [CAP_MULTI_RESOURCE] = 4,     [CAP_STATIC_MESHES] = 4, [CAP_MATERIAL_OVERRIDES] = 5,
    [CAP_ROOT_OFFSET] = 5,        [CAP_DRIVERS] = 5,
};

static const enum rule_id WHEN_UNDECLARED[CAP_COUNT] = {
    [CAP_NATIVE_MATERIALS] = BEM_CAPABILITY_BASE,
    [CAP_PALETTE_U8] = BEM_CAPABILITY_BASE,
    [CAP_INDICES_U32] = BEM_CAPABILITY_BASE,
    [CAP_FIXED_APPEARANCES] = BEM_CAPABILITY_BASE,
    [CAP_COMPOSABLE_OPTIONS] = BEM_CAPABILITY_MODEL,
    [CAP_KEEP_TEXTURES] = BEM_CAPABILITY_MISSING,
    [CAP_TEXTURE_SLOTS] = BEM_CAPABILITY_MISSING,
    [CAP_BONE_ALIASES] = BEM_CAPABILITY_MISSING,
    [CAP_PARAMETERS] = BEM_CAPABILITY_MISSING,
    [CAP_POSITION_DELTAS] = BEM_CAPABILITY_MISSING,
    [CAP_MULTI_RESOURCE] = BEM_CAPABILITY_TARGET,
    [CAP_STATIC_MESHES] = BEM_CAPABILITY_TARGET,
    [CAP_MATERIAL_OVERRIDES] = BEM_CAPABILITY_EFFECTS,
    [CAP_ROOT_OFFSET] = BEM_CAPABILITY_EFFECTS,
    [CAP_DRIVERS] = BEM_CAPABILITY_EFFECTS,
};

/* bem.md 2.7: a ZIP's version is at least that of each capability it declares. Two unknown names
 * count as 1.4. */
uint32_t bem_minor_of_capabilities(const cJSON *manifest)
{
    uint32_t minor = 0;
    const cJSON *item, *list = json_get(manifest, "required_capabilities");
    cJSON_ArrayForEach (item, list) {
        const char *name = cJSON_IsString(item) ? item->valuestring : "";
        int capability = word_index(name, BEM_CAPABILITY_NAMES);
        if (capability >= 0)
            minor = MAX(minor, BEM_CAPABILITY_MINORS[capability]);
        if (word_index(name, KEYS("multi-resource-v1", "static-mesh-v1")) >= 0)
            minor = MAX(minor, 4);
    }
    return minor;
}

/* bem.md 4.2: a package declares the capability of each feature that it uses. */
void use_capability(struct reader *reader, struct field field, enum bem_capability capability)
{
    struct bem_package *package = reader->package;
    bool first_use = !package->needed[capability];
    package->needed[capability] = true;
    if (!first_use || package->declared[capability] || reader->broken.capabilities)
        return;
    enum rule_id rule = WHEN_UNDECLARED[capability];
    if (capability == CAP_ROOT_OFFSET && package->declared[CAP_MATERIAL_OVERRIDES])
        rule = BEM_CAPABILITY_ROOT_OFFSET;
    if (capability == CAP_DRIVERS && field_size(&field) == 0)
        rule = BEM_CAPABILITY_EMPTY_DRIVERS;
    report_field(field, rule, "the capability %s is needed but not declared",
                 BEM_CAPABILITY_NAMES[capability]);
}

/* bem.md 4.2: a declared capability is known, is no newer than the package, and is not the
 * selection model of another version. */
static void declare(struct reader *reader, struct field item, const char *name)
{
    int capability = word_index(name, BEM_CAPABILITY_NAMES);
    if (capability < 0) {
        report_field(item, BEM_CAPABILITY_UNKNOWN, "the capability \"%s\" %s", name,
                     equal(name, "skeleton-binding-v1")
                         ? "belongs to 1.6, a design that no released reader accepts"
                         : "is unknown");
        return;
    }
    reader->package->declared[capability] = true;
    if (capability == (reader->minor == 0 ? CAP_COMPOSABLE_OPTIONS : CAP_FIXED_APPEARANCES)) {
        report_field(item, BEM_CAPABILITY_MODEL, "version 1.%u must not declare %s", reader->minor,
                     name);
    } else if (BEM_CAPABILITY_MINORS[capability] > reader->minor) {
        report_field(item, BEM_CAPABILITY_UNKNOWN, "the capability %s needs version 1.%u, not 1.%u",
                     name, BEM_CAPABILITY_MINORS[capability], reader->minor);
    }
}

/* bem.md 4.2: no capability is declared twice. Every package needs the three basic ones and that of
 * its selection model. */
void read_capabilities(struct reader *reader, const struct field *root)
{
    struct field list = member(root, "required_capabilities");
    struct names seen = {.arena = reader->arena};
    if (!is_list(list, 0, ANY_LENGTH, BEM_FIELD_TYPE)) {
        reader->broken.capabilities = true;
        list.json = NULL;
    }
    JSON_FOR_EACH (item, &list) {
        const char *name = read_str(item);
        if (!name)
            reader->broken.capabilities = true;
        else if (names_add(&seen, name, 0))
            declare(reader, item, name);
        else
            report_field(item, BEM_CAPABILITY_DUPLICATE, "the capability %s is declared twice",
                         name);
    }
    use_capability(reader, list, CAP_NATIVE_MATERIALS);
    use_capability(reader, list, CAP_PALETTE_U8);
    use_capability(reader, list, CAP_INDICES_U32);
    use_capability(reader, list,
                   reader->minor == 0 ? CAP_FIXED_APPEARANCES : CAP_COMPOSABLE_OPTIONS);
}
