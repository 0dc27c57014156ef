/* character_macros.xml: slots, <select> and inheritance (spec/x4.md 5.1). */
#include "core/text.h"
#include "x4/document.h"
#include "x4/reading.h"

enum { MOST_CHOICES = 1000000 };

/* What inheritance needs to know of each macro. */
struct lineage {
    enum { UNSEEN, ON_PATH, COMPLETE } state;
    uint32_t parent, child; /* the child is the one that the walk came from */
};

struct reader {
    struct x4_mod *mod;
    struct x4_macros *macros;
    bool is_stock;
    struct arena *arena, scratch;
    LIST(struct lineage) lineages;
    uint64_t choices;
};

/* x4.md 5.1: a choice has weight 1 by default, and is empty if its ref is absent, blank, "none",
 * "null" or "-". */
static void add_choice(struct reader *reader, struct x4_slot *slot, const xmlNode *element)
{
    static const char *const empty[] = {"none", "null", "-", "", NULL};
    struct x4_choice *choice = LIST_ADD(reader->arena, slot->choices);
    if (!choice)
        return;
    const char *ref = xml_attribute(element, "ref"), *weight = xml_attribute(element, "weight");
    if (!weight || !scan_number(weight, strlen(weight), &choice->weight))
        choice->weight = 1;
    ref = ref ? ref + strspn(ref, " ") : "";
    struct arena scratch = {.job = reader->arena->job};
    if (word_index(lower_case(&scratch, ref), empty) < 0) {
        choice->ref = copy_string(reader->arena, ref);
        choice->origin = x4_origin_of(element, "ref");
        choice->actor =
            reader->is_stock
                ? x4_find_in_game(&scratch, reader->mod,
                                  format_string(&scratch, "%s.xac", x4_key(&scratch, ref)))
                : x4_resolve(&scratch, reader->mod, choice->origin.file, ref, ".xac");
        choice->is_own = choice->actor && choice->actor->owner != X4_IN_GAME;
    }
    arena_clear(&scratch);
}

static void add_slot(struct reader *reader, struct x4_macro *macro, const struct x4_slot *slot)
{
    const struct x4_slot **item = LIST_ADD(reader->arena, macro->slots);
    if (item)
        *item = slot;
    reader->choices += MAX(slot->choices.count, 1);
    if (reader->choices > MOST_CHOICES) {
        job_over_limit(reader->arena->job, "the macros have more than %s choices in all",
                       grouped(MOST_CHOICES));
    }
}

/* x4.md 5.1: each model is a slot, whose choices are its own ref and its select children. */
static void read_slots(struct reader *reader, struct x4_macro *macro, const xmlNode *element)
{
    XML_FOR_EACH (model, xml_child(xml_child(element, "properties"), "models"), "model") {
        const char *type = xml_attribute(model, "type");
        struct x4_slot *slot = NEW(reader->arena, struct x4_slot, 1);
        if (!slot)
            return;
        slot->type = lower_case(reader->arena, type ? type : "other");
        slot->macro = macro->name;
        slot->origin = x4_origin_of(model, "type");
        if (xml_attribute(model, "ref"))
            add_choice(reader, slot, model);
        XML_FOR_EACH (select, model, "select")
            add_choice(reader, slot, select);
        add_slot(reader, macro, slot);
    }
}

static void read_macro(struct reader *reader, const xmlNode *element)
{
    const char *name = xml_copy_attribute(reader->arena, element, "name");
    struct lineage *lineage = name ? LIST_ADD(&reader->scratch, reader->lineages) : NULL;
    struct x4_macro *macro = lineage ? LIST_ADD(reader->arena, *reader->macros) : NULL;
    if (!macro)
        return;
    *macro = (struct x4_macro){
        .name = name,
        .parent = xml_copy_attribute(reader->arena, element, "ref"),
        .component = xml_copy_attribute(reader->arena, xml_child(element, "component"), "ref"),
        .is_own = x4_changed_by(element),
        .is_new = x4_is_new(element),
        .origin = x4_origin_of(element, NULL),
        .parent_origin = x4_origin_of(element, "ref"),
        .component_origin = x4_origin_of(xml_child(element, "component"), "ref"),
        .stock = reader->is_stock
                     ? NULL
                     : x4_find_macro(&reader->scratch, &reader->mod->stock_macros, name),
    };
    read_slots(reader, macro, element);
}

/* x4.md 5.1: the parent supplies the slots of each type that the macro does not state, and the
 * component if it states none. */
static void inherit(struct reader *reader, struct x4_macro *macro, const struct x4_macro *parent)
{
    struct arena scratch = {.job = reader->arena->job};
    struct names stated = {.arena = &scratch};
    for (size_t i = 0; i < macro->slots.count; i++)
        names_add(&stated, macro->slots.items[i]->type, 0);
    for (size_t i = 0; i < parent->slots.count; i++) {
        if (names_find(&stated, parent->slots.items[i]->type) == NONE)
            add_slot(reader, macro, parent->slots.items[i]);
    }
    macro->component = macro->component ? macro->component : parent->component;
    macro->stock = macro->stock ? macro->stock : parent->stock;
    arena_clear(&scratch);
}

/* x4.md 5.1: no macro should be its own ancestor. */
static void report_cycle(const struct reader *reader, uint32_t start)
{
    uint32_t index = start;
    do {
        const struct x4_macro *macro = &reader->macros->items[index];
        if (macro->parent_origin.file) {
            x4_report(reader->arena->job, macro->parent_origin.file, X4_MACRO_CYCLE,
                      at_line(macro->parent_origin.line), "the macro %s is its own ancestor",
                      macro->name);
            return;
        }
        index = reader->lineages.items[index].parent;
    } while (index != start);
}

/* Walks up to an ancestor that is complete, then inherits on the way back: a chain may be too long
 * for recursion. */
static void complete(struct reader *reader, uint32_t start)
{
    struct lineage *all = reader->lineages.items;
    struct x4_macro *macros = reader->macros->items;
    uint32_t last = NONE, index = start;
    for (; index != NONE && all[index].state == UNSEEN; last = index, index = all[index].parent) {
        all[index].state = ON_PATH;
        all[index].child = last;
    }
    if (index != NONE && all[index].state == ON_PATH) {
        if (!reader->is_stock)
            report_cycle(reader, index);
        all[last].parent = NONE;
    }
    for (index = last; index != NONE && !reader->arena->job->failed; index = all[index].child) {
        if (all[index].parent != NONE)
            inherit(reader, &macros[index], &macros[all[index].parent]);
        all[index].state = COMPLETE;
    }
}

/* x4.md 5.1: a macro's ref names its parent, the last macro of that name. */
static void read_all(struct reader *reader, const xmlNode *root)
{
    struct x4_macros *macros = reader->macros;
    macros->names.arena = reader->arena;
    reader->scratch.job = reader->arena->job;
    XML_FOR_EACH (element, root, "macro")
        read_macro(reader, element);
    for (size_t i = macros->count; i-- > 0;)
        names_add(&macros->names, lower_case(reader->arena, macros->items[i].name), (uint32_t)i);
    for (size_t i = 0; i < reader->lineages.count && !reader->arena->job->failed; i++) {
        const char *parent = macros->items[i].parent;
        reader->lineages.items[i].parent =
            parent ? names_find(&macros->names, lower_case(&reader->scratch, parent)) : NONE;
    }
    for (size_t i = 0; i < reader->lineages.count && !reader->arena->job->failed; i++)
        complete(reader, (uint32_t)i);
    arena_clear(&reader->scratch);
}

void x4_read_stock_macros(struct x4_mod *mod, struct arena *arena, const xmlNode *root)
{
    read_all(&(struct reader){mod, &mod->stock_macros, true, .arena = arena}, root);
}

void x4_read_macros(struct x4_mod *mod, struct arena *arena, const xmlNode *root)
{
    read_all(&(struct reader){mod, &mod->macros, false, .arena = arena}, root);
}

const struct x4_macro *x4_find_macro(struct arena *scratch, const struct x4_macros *macros,
                                     const char *name)
{
    uint32_t index = names_find(&macros->names, lower_case(scratch, name));
    return index == NONE ? NULL : &macros->items[index];
}
