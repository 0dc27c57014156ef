/* Textures, and the slots that choose among them. */
#include "repair/diff/package.h"

#include "texture/texture.h"

const char *texture_entry_text(const struct side *side, struct arena *arena,
                               struct bem_texture_entry entry)
{
    return entry.is_slot
               ? format_string(arena, "slot %s", referred(side, SLOT_ITEM, entry.index)->key)
               : referred(side, TEXTURE_ITEM, entry.index)->name;
}

static const char *shape_text(struct arena *arena, const struct bem_texture *texture)
{
    return format_string(arena, "%" PRIu32 "x%" PRIu32 " %s with %" PRIu32 " mip%s", texture->width,
                         texture->height, texture_layout(texture->format)->name, texture->mips,
                         texture->mips == 1 ? "" : "s");
}

/* The textures of a slot have one name, so each is known by the condition that first takes it. */
static void list_textures(struct side *side, struct items *items)
{
    const struct bem_package *package = &side->package;
    const char **uses = NEW(side->arena, const char *, package->texture_count);
    for (uint32_t i = 0; uses && i < package->slot_count; i++) {
        const struct bem_rule *rule = &package->slots[i].rule;
        for (uint32_t k = 0; k < rule->candidate_count; k++) {
            uint32_t texture = rule->candidates[k].texture;
            if (texture != NONE && !uses[texture])
                uses[texture] = when_text(side, side->arena, &rule->candidates[k].when);
        }
    }
    for (uint32_t i = 0; uses && i < package->texture_count; i++) {
        const struct bem_texture *texture = &package->textures[i];
        add_item(side, items,
                 (struct item){.key = format_string(side->arena, "%s%s", texture->original_name,
                                                    uses[i] ? uses[i] : ""),
                               .content = payload_digest(side, texture->payload),
                               .family = texture->original_name,
                               .summary = shape_text(side->arena, texture),
                               .subject = texture});
    }
}

static void describe_texture(struct side *side, const struct item *item, struct details *details)
{
    (void)side;
    const struct bem_texture *texture = item->subject;
    add_detail(details, "name", "%s", texture->original_name);
    add_detail(details, "size", "%s", item->summary);
    add_hidden(details, "pixels", item->content)->basis = item->summary;
    add_detail(details, "colour space", texture->srgb ? "sRGB" : "linear");
    if (texture->semantic)
        add_detail(details, "semantic", "%s", texture->semantic);
    if (texture->normal_encoding)
        add_detail(details, "normal encoding", "%s", texture->normal_encoding);
}

static void list_slots(struct side *side, struct items *items)
{
    for (uint32_t i = 0; i < side->package.slot_count; i++) {
        const struct bem_slot *slot = &side->package.slots[i];
        add_item(side, items,
                 (struct item){.key = slot->id, .family = slot->original_name, .subject = slot});
    }
}

static void describe_slot(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_slot *slot = item->subject;
    add_detail(details, "id", "%s", slot->id);
    struct detail *list = add_list(details, "candidates", LISTED);
    for (uint32_t i = 0; i < slot->rule.candidate_count; i++) {
        const struct bem_candidate *candidate = &slot->rule.candidates[i];
        add_entry(details, list,
                  format_string(details->arena, "%s%s",
                                candidate->texture == NONE ? "the original" : "a texture",
                                when_text(side, details->arena, &candidate->when)));
    }
    for (uint32_t i = 0; i < slot->rule.candidate_count; i++) {
        const struct bem_candidate *candidate = &slot->rule.candidates[i];
        if (candidate->texture != NONE)
            add_reference(details,
                          format_string(details->arena, "the texture%s",
                                        when_text(side, details->arena, &candidate->when)),
                          referred(side, TEXTURE_ITEM, candidate->texture));
    }
}

const struct kind TEXTURE_KIND = {"texture", list_textures, describe_texture};
const struct kind SLOT_KIND = {"texture slot", list_slots, describe_slot};
