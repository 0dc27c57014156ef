/* character_components.xml (spec/x4.md 6). */
#include "core/text.h"
#include "x4/document.h"
#include "x4/reading.h"

/* x4.md 6: an animation is left out if it has no name, a name already listed, no ref, or a ref that
 * starts with "$". */
static void read_animations(struct x4_mod *mod, struct arena *arena, struct x4_component *component,
                            const xmlNode *element)
{
    struct arena scratch = {.job = arena->job};
    struct names seen = {.arena = &scratch};
    XML_FOR_EACH (list, xml_child(element, "properties"), "animations") {
        XML_FOR_EACH (item, list, "animation") {
            const char *name = xml_attribute(item, "name"), *ref = xml_attribute(item, "ref");
            if (!name || !ref || !*ref || *ref == '$' || !names_add(&seen, name, 0))
                continue;
            struct x4_animation *animation = LIST_ADD(arena, component->animations);
            if (animation) {
                struct x4_origin origin = x4_origin_of(item, "ref");
                *animation = (struct x4_animation){
                    copy_string(arena, name), copy_string(arena, ref),
                    x4_resolve(&scratch, mod, origin.file, ref, ".xsm"), origin};
            }
        }
    }
    arena_clear(&scratch);
}

/* x4.md 6: the last component of a name is the one used. */
void x4_read_components(struct x4_mod *mod, struct arena *arena, const xmlNode *root)
{
    XML_FOR_EACH (element, root, "component") {
        const char *name = xml_copy_attribute(arena, element, "name");
        struct x4_component *component = name ? LIST_ADD(arena, mod->components) : NULL;
        if (!component)
            continue;
        component->name = name;
        component->is_own = x4_changed_by(element);
        read_animations(mod, arena, component, element);
    }
    mod->component_names.arena = arena;
    for (size_t i = mod->components.count; i-- > 0;)
        names_add(&mod->component_names, lower_case(arena, mod->components.items[i].name),
                  (uint32_t)i);
}

const struct x4_component *x4_find_component(struct arena *scratch, const struct x4_mod *mod,
                                             const char *name)
{
    uint32_t index = names_find(&mod->component_names, lower_case(scratch, name));
    return index == NONE ? NULL : &mod->components.items[index];
}
