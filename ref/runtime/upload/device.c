#include "runtime/upload/device.h"

#include "core/text.h"
#include "texture/texture.h"

bool read_device(struct device *device, struct job *job, const char *formats)
{
    enum { BC = 1, ASTC = 2 };
    static const char *const words[] = {"none", "bc", "astc", "both", NULL};
    int chosen = formats ? word_index(formats, words) : ASTC;
    if (chosen < 0)
        return job_fail(job, "device formats are astc, bc, both or none, not \"%s\"", formats);
    *device = (struct device){.has_bc = chosen & BC, .has_astc = chosen & ASTC};
    return true;
}

/* upload.md 3: one texture in a format that the phone lacks, bound or not, converts them all. */
bool device_converts(struct device device, const struct bem_package *package)
{
    for (uint32_t i = 0; i < package->texture_count; i++) {
        uint32_t format = package->textures[i].format;
        if (texture_is_astc(format) ? !device.has_astc
                                    : texture_layout(format)->is_bc && !device.has_bc)
            return true;
    }
    return false;
}
