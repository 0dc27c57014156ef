/* spec/upload.md 3 to 5: a package with its textures as a phone installs them. */
#ifndef MODREF_RUNTIME_CONVERT_CONVERT_H
#define MODREF_RUNTIME_CONVERT_CONVERT_H

#include "runtime/convert/pixels.h"

/* What bem_write_package takes. It lives in the package's arena. */
struct converted_package {
    cJSON *manifest;
    struct bem_payload *payloads;
    uint32_t payload_count;
};

/* Converts the textures of the converter's package, which is sound, and describes them in the
 * job's result. False after an error. */
bool convert_package(struct converted_package *converted, struct converter *converter,
                     const struct conversion *conversion);

#endif
