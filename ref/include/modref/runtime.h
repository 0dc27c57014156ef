/* What the game does with BEM packages (spec/runtime.md and spec/upload.md). The platform and the
 * selection are those of modref_select. */
#ifndef MODREF_RUNTIME_H
#define MODREF_RUNTIME_H

#include "modref.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct modref_load_request {
    const char *profile;        /* a file or a folder of descriptions (runtime.md 1) */
    const char *script;         /* a file of events to play, or NULL */
    const char *device_formats; /* of an Android device: "astc" (or NULL), "bc", "both", "none" */
    modref_reserved reserved;
} modref_load_request;

/* Each path is a package, a runtime.ini or a folder. Packages are enabled together. The report has
 * a part for each package and runtime.ini or, with a script, for each event. Unless options or an
 * appearance are selected, a package is judged in every legal selection. */
MODREF_API modref_report *modref_load(const char *const *paths, size_t count,
                                      const modref_load_request *request,
                                      const modref_options *options);

typedef struct modref_normal_label {
    const char *name;     /* a texture's original_name */
    const char *encoding; /* "xy-unorm", "xyz-unorm", or "plain" for what is no normal map */
} modref_normal_label;

/* How textures are converted for a phone. */
typedef struct modref_conversion {
    bool rgba32; /* the phone has no ASTC */
    const modref_normal_label *normals;
    size_t normal_count;
    const char *profile; /* modref_convert: a catalog or profile that names normal maps, or NULL */
    modref_reserved reserved;
} modref_conversion;

typedef struct modref_budget_request {
    modref_conversion conversion;
    bool limits_upload; /* it is an error to upload more than `max_upload` bytes */
    uint64_t max_upload;
    bool measure;               /* also decode the selection, one payload at a time */
    const char *device_formats; /* as in modref_load_request */
    modref_reserved reserved;
} modref_budget_request;

/* The packages are a team. The report has a part for each. */
MODREF_API modref_report *modref_budget(const modref_input *inputs, size_t count,
                                        const modref_budget_request *request,
                                        const modref_options *options);

/* Writes the package with its textures as a phone installs them: as a ZIP if `output` is named
 * .zip, and not at all if it is NULL. */
MODREF_API modref_report *modref_convert(const modref_input *input, const char *output,
                                         const modref_conversion *conversion,
                                         const modref_options *options);
/* After a conversion without an `output`: the bytes of a texture, with all its mips. NULL unless it
 * was converted. */
MODREF_API const void *modref_converted_texture(const modref_report *report, uint32_t texture,
                                                size_t *size);

#ifdef __cplusplus
}
#endif
#endif
