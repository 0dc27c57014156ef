#include "cli/mod_summary.h"

#include "cli/console.h"
#include "cli/language.h"
#include "cli/result_members.h"

/* Two arguments for "%s%s": `lead` and the member's text, or nothing if it is null. */
#define IF_SET(lead, object, key)                                                                  \
    text_in(object, key) ? tr(lead) : "", text_in(object, key) ? text_in(object, key) : ""

static void print_path(const cJSON *path)
{
    say("  %s", path->valuestring);
}

static void print_catalog(const cJSON *catalog)
{
    const cJSON *file;
    say("  %s: %s entries, %s", text_in(catalog, "path"), grouped(count_in(catalog, "entries")),
        size_in(catalog, "indexed_bytes"));
    cJSON_ArrayForEach (file, json_get(catalog, "files"))
        say("    %10s  %s", size_in(file, "size"), text_in(file, "path"));
}

static void print_variant(const cJSON *variant)
{
    const cJSON *slot;
    say("  %s%s%s", text_in(variant, "name"), IF_SET(", from the macro ", variant, "macro"));
    cJSON_ArrayForEach (slot, json_get(variant, "slots"))
        say("    %s: %s", text_in(slot, "type"), text_in(slot, "actor"));
}

static const char *whereabouts(const cJSON *choice)
{
    const char *found = text_in(choice, "found_in");
    if (!found)
        return text_in(choice, "ref") ? " (not found)" : "nothing";
    return equal(found, "mod") ? " (in the mod)" : " (in the game)";
}

static void print_slot(const cJSON *slot)
{
    const cJSON *choices = json_get(slot, "choices"), *choice;
    cJSON_ArrayForEach (choice, choices) {
        char weight[48] = "";
        if (choices->child->next)
            snprintf(weight, sizeof weight, ", weight %g", json_get(choice, "weight")->valuedouble);
        say("    %s: %s%s%s%s%s%s", text_in(slot, "type"), IF_SET("", choice, "ref"),
            tr(whereabouts(choice)), tr(weight),
            IF_SET(", inherited from ", slot, "inherited_from"));
    }
}

static void print_macro(const cJSON *macro)
{
    const cJSON *slot;
    say("  %s%s%s%s%s", text_in(macro, "name"), IF_SET(", parent ", macro, "parent"),
        IF_SET(", component ", macro, "component"));
    cJSON_ArrayForEach (slot, json_get(macro, "slots"))
        print_slot(slot);
}

static void print_material(const cJSON *material)
{
    bool is_lost = text_in(material, "diffuse_map") && !text_in(material, "diffuse_file");
    say("  %s: %s%s%s%s%s%s%s", text_in(material, "name"), text_in(material, "alpha"),
        cJSON_IsTrue(json_get(material, "two_sided")) ? tr(", two-sided") : "",
        IF_SET(", shader ", material, "shader"), IF_SET(", diffuse ", material, "diffuse_map"),
        is_lost ? tr(" (not found)") : "");
}

static void print_component(const cJSON *component)
{
    say("  %s: %s animations", text_in(component, "name"),
        grouped(count_in(component, "animations")));
}

static void print_animation(const cJSON *animation)
{
    say("  %s%s%s%s", text_in(animation, "name"), IF_SET(": ", animation, "ref"),
        cJSON_IsTrue(json_get(animation, "found")) ? "" : tr(" (not found)"));
}

static void print_section(const cJSON *result, const char *key, void (*print_item)(const cJSON *))
{
    const cJSON *items = json_get(result, key), *item;
    if (cJSON_GetArraySize(items))
        say("%s (%d):", tr(key), cJSON_GetArraySize(items));
    cJSON_ArrayForEach (item, items)
        print_item(item);
}

static void print_fault(const cJSON *fault)
{
    say("  %s%s%s: %s", text_in(fault, "file"), IF_SET(": ", fault, "member"),
        tr(text_in(fault, "message")));
}

void print_mod(const cJSON *result)
{
    if (!text_in(result, "kind"))
        return;
    const cJSON *patches = json_get(result, "patches");
    const char *game = text_in(result, "game");
    say("%s%s%s", text_in(result, "name"), IF_SET(", id ", result, "id"));
    say("game: %s", game ? game : "not read, so stock files are not found; see --game-dir");
    print_section(result, "extensions", print_path);
    print_section(result, "game_faults", print_fault);
    print_section(result, "catalogs", print_catalog);
    print_section(result, "actors", print_path);
    print_section(result, "motions", print_path);
    print_section(result, "variants", print_variant);
    print_section(result, "macros", print_macro);
    print_section(result, "materials", print_material);
    print_section(result, "components", print_component);
    if (text_in(result, "component"))
        say("component: %s", text_in(result, "component"));
    print_section(result, "animations", print_animation);
    say("patches: %s applied, %s unmatched", grouped(count_in(patches, "applied")),
        grouped(count_in(patches, "unmatched")));
}
