/* charactergroups.xml: the pools from which the game draws its characters (spec/x4.md 5.6). */
#include "x4/document.h"
#include "x4/reading.h"

void x4_read_pools(struct x4_mod *mod, struct arena *arena, const xmlNode *root)
{
    XML_FOR_EACH (pool, root, "character") {
        const char *name = xml_copy_attribute(arena, pool, "name");
        XML_FOR_EACH (select, pool, "select") {
            const char *macro = xml_copy_attribute(arena, select, "macro");
            struct x4_pool_entry *entry = macro ? LIST_ADD(arena, mod->pool_entries) : NULL;
            if (entry)
                *entry =
                    (struct x4_pool_entry){name ? name : "", macro, x4_origin_of(select, "macro")};
        }
    }
}
