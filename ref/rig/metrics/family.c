#include "rig/metrics/metrics.h"

#include "core/text.h"

const struct rig_family X4_FAMILY = {
    "x4", 1, "Bip01", {"bip01 l thigh", "bip01 l calf", "bip01 l foot"}};
const struct rig_family ENDFIELD_FAMILY = {
    "endfield", 100, "Bip001_", {"bip001 l thigh", "bip001 l calf", "bip001 l foot"}};

/* motion.md 2: the first node whose name starts with a family's prefix decides the family. */
const struct rig_family *family_of(const struct skeleton *skeleton)
{
    static const struct rig_family *const families[] = {&X4_FAMILY, &ENDFIELD_FAMILY};
    for (uint32_t node = 0; node < skeleton->count; node++) {
        for (size_t i = 0; i < COUNT_OF(families); i++) {
            if (starts_with(skeleton->nodes[node].name, families[i]->prefix))
                return families[i];
        }
    }
    return NULL;
}
