/* Naming variants, and finding them by name (spec/x4.md 5.5). */
#include "core/text.h"
#include "x4/reading.h"

enum { DEEPEST_HINT = 8 };

static const char *skip_word(const char *text, const char *const *words)
{
    for (; *words; words++) {
        if (starts_with(text, *words) && text[strlen(*words)] == '_')
            return text + strlen(*words) + 1;
    }
    return text;
}

/* x4.md 5.5: a label is the macro's name, less a final _macro and a leading character_, race and
 * sex. */
const char *x4_macro_label(struct arena *arena, const char *macro)
{
    static const char *const kinds[] = {"character", NULL};
    static const char *const races[] = {"argon", "terran", "teladi", "paranid",
                                        "split", "boron",  NULL};
    static const char *const sexes[] = {"female", "male", NULL};
    const char *name = lower_case(arena, macro);
    if (ends_with(name, "_macro"))
        name = copy_text(arena, name, strlen(name) - strlen("_macro"));
    const char *label = skip_word(skip_word(skip_word(name, kinds), races), sexes);
    return *label ? label : macro;
}

/* The name of the folder that many levels above the variant's first actor; "" past the top. */
static const char *folder_above(struct arena *scratch, const struct x4_variant *variant, int levels)
{
    const char *path = variant->parts.items[0].actor->path;
    while (levels--)
        path = strchr(path, '/') ? path_folder(scratch, path) : "";
    return path_name(path);
}

struct namesakes {
    LIST(struct x4_variant *) variants;
};

/* Adds the nearest folder in which all of them differ, if there is one. */
static void add_hints(const struct namesakes *group, struct arena *arena, struct arena *scratch)
{
    for (int levels = 1; levels <= DEEPEST_HINT; levels++) {
        struct names seen = {.arena = scratch};
        size_t distinct = 0;
        while (distinct < group->variants.count &&
               names_add(&seen, folder_above(scratch, group->variants.items[distinct], levels), 0))
            distinct++;
        if (distinct < group->variants.count)
            continue;
        for (size_t i = 0; i < distinct; i++) {
            struct x4_variant *variant = group->variants.items[i];
            const char *hint = folder_above(scratch, variant, levels);
            if (*hint)
                variant->name = format_string(arena, "%s (%s)", variant->name, hint);
        }
        return;
    }
}

static void hint_namesakes(struct x4_mod *mod, struct arena *arena, struct arena *scratch)
{
    struct names firsts = {.arena = scratch};
    struct namesakes *groups = NEW(scratch, struct namesakes, mod->variants.count);
    for (size_t i = 0; i < mod->variants.count && !arena->job->failed; i++) {
        const char *name = mod->variants.items[i].name;
        size_t first = names_add(&firsts, name, (uint32_t)i) ? i : names_find(&firsts, name);
        struct x4_variant **item =
            arena->job->failed ? NULL : LIST_ADD(scratch, groups[first].variants);
        if (item)
            *item = &mod->variants.items[i];
    }
    for (size_t i = 0; i < mod->variants.count && !arena->job->failed; i++) {
        if (groups[i].variants.count > 1)
            add_hints(&groups[i], arena, scratch);
    }
}

/* x4.md 5.5: variants that share a label get, in brackets, the nearest folder in which they differ,
 * or else their position. */
void x4_make_names_unique(struct x4_mod *mod, struct arena *arena)
{
    struct arena scratch = {.job = arena->job};
    struct names taken = {.arena = &scratch};
    hint_namesakes(mod, arena, &scratch);
    for (size_t i = 0; i < mod->variants.count; i++) {
        struct x4_variant *variant = &mod->variants.items[i];
        while (!names_add(&taken, lower_case(&scratch, variant->name), 0) && !arena->job->failed)
            variant->name = format_string(arena, "%s (%zu)", variant->name, i + 1);
    }
    arena_clear(&scratch);
}

const struct x4_variant *x4_find_variant(struct arena *scratch, const struct x4_mod *mod,
                                         const char *name)
{
    const struct x4_variant *by_macro = NULL, *by_part = NULL;
    const char *part = lower_case(scratch, name);
    size_t parts = 0;
    for (size_t i = mod->variants.count; i-- > 0;) {
        const struct x4_variant *variant = &mod->variants.items[i];
        if (equal_ignoring_case(variant->name, name))
            return variant;
        if (variant->macro && equal_ignoring_case(variant->macro, name))
            by_macro = variant;
        if (strstr(lower_case(scratch, variant->name), part) && parts++ == 0)
            by_part = variant;
    }
    return by_macro ? by_macro : parts == 1 ? by_part : NULL;
}

static int likeness(const struct x4_variant *a, const struct x4_variant *b)
{
    size_t label = strcspn(a->name, " ");
    bool same_macro = a->macro && b->macro && equal(a->macro, b->macro);
    bool same_label = strcspn(b->name, " ") == label && strncmp(a->name, b->name, label) == 0;
    return 4 * same_macro + 2 * equal(a->name, b->name) + same_label;
}

/* x4.md 5.5: a variant is paired by macro, then by name, then by label, and otherwise with the
 * first. */
const struct x4_variant *x4_pair_variant(const struct x4_variant *variant,
                                         const struct x4_mod *other)
{
    const struct x4_variant *best = NULL;
    for (size_t i = 0; i < other->variants.count; i++) {
        const struct x4_variant *candidate = &other->variants.items[i];
        if (!best || likeness(variant, candidate) > likeness(variant, best))
            best = candidate;
    }
    return best;
}
