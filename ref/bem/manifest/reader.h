/* Reading a manifest into a struct bem_package, one file for each part of spec/bem.md. */
#ifndef MODREF_BEM_MANIFEST_READER_H
#define MODREF_BEM_MANIFEST_READER_H

#include "bem/manifest/fields.h"
#include "bem/package.h"

struct reader {
    struct job *job;
    struct arena *arena;
    struct bem_package *package;
    uint32_t minor;
    struct names resource_ids, slot_ids;
    uint64_t candidate_count; /* bem.md 6.5 limits candidates and draws together */

    /* Lists that answer no look-ups (1.4). */
    struct {
        bool capabilities, target, resources, components, groups, choices, slots, meshes, textures,
            parameters;
    } broken;
};

/* The count to give read_index for a list that may be broken. */
static inline uint32_t known(uint32_t count, bool broken)
{
    return broken ? NONE : count;
}

/* manifest.c */
uint32_t read_pid(const struct reader *reader, struct field field);
/* The pid, or NONE unless the payload has that size (3.4). A size of 0 is unknown. */
uint32_t read_sized_pid(const struct reader *reader, struct field field, uint64_t size);
void check_unused_pid(const struct reader *reader, struct field field);

/* capabilities.c */
void read_capabilities(struct reader *reader, const struct field *root);
/* For a feature met at `field`. The first use of an undeclared capability is reported. */
void use_capability(struct reader *reader, struct field field, enum bem_capability capability);

/* target.c, resources.c, capitals.c */
void read_target(struct reader *reader, const struct field *root);
void forbid_other_form(struct field object, const char *const *keys);
bool read_renderer_kind(struct reader *reader, struct field field, bool *is_static);
/* The position of a donor or receiver, or NONE. */
uint32_t read_component_index(const struct reader *reader, struct field field, enum rule_id rule);
/* The count to give read_index for a component's table. */
uint32_t table_size(const struct bem_name_table *table);
void check_table_name(struct field field, const char *name, const struct bem_name_table *table,
                      uint32_t index, enum rule_id rule);
void read_resources(struct reader *reader, const struct field *target);
bool check_path(struct field field, const char *path);
bool has_capital(const char *text);

/* groups.c, conditions.c */
void read_appearances(struct reader *reader, const struct field *root);
void read_groups(struct reader *reader, const struct field *root);
/* An absent field is true. Only the first `visible_groups` may be named. */
void read_condition(struct reader *reader, struct field field, uint32_t visible_groups,
                    struct bem_condition *condition);
void read_constraints(struct reader *reader, const struct field *root);

/* operations.c, slots.c */
bool covers_components(const struct reader *reader, struct field list);
bool is_in_position(struct field item);
void read_operation(struct reader *reader, struct field object, uint32_t component,
                    struct bem_candidate *candidate);
void read_rules(struct reader *reader, const struct field *root);
void read_slots(struct reader *reader, const struct field *root);
void read_texture_list(struct reader *reader, struct field list, struct bem_texture_list *textures);

/* meshes.c, layout.c, draws.c, textures.c */
void read_meshes(struct reader *reader, struct field list);
void note_donor(const struct reader *reader, struct field field, struct bem_mesh *mesh,
                uint32_t component);
void read_layout(const struct field *object, struct bem_mesh *mesh);
void read_draws(struct reader *reader, const struct field *object, struct bem_mesh *mesh);
void read_textures(struct reader *reader, struct field list);

/* deformations.c, overrides.c, root_offset.c, drivers.c */
void read_deformations(struct reader *reader, const struct field *root);
bool allows_effects(const struct reader *reader, struct field field);
bool read_lenient_number(struct field field, double *value);
bool is_property_name(const char *name);
bool is_keyword(const char *name);
bool is_transform_path(const char *path);
const struct bem_overrides *read_overrides(struct reader *reader, struct field field);
void read_root_offset(struct reader *reader, const struct field *root);
void read_drivers(struct reader *reader, const struct field *root);

#endif
