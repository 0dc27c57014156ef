/* spec/upload.md 3: the texture formats that a phone can sample. */
#ifndef MODREF_RUNTIME_UPLOAD_DEVICE_H
#define MODREF_RUNTIME_UPLOAD_DEVICE_H

#include "bem/package.h"

struct device {
    bool has_bc, has_astc;
};

/* From "astc" (or NULL), "bc", "both" or "none". False if the job has failed. */
bool read_device(struct device *device, struct job *job, const char *formats);

/* Whether the phone converts the textures of a sound package when it imports it. */
bool device_converts(struct device device, const struct bem_package *package);

#endif
