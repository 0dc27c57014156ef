/* Writes ZIP archives, sound or with one field wrong. */
#ifndef CONFORMANCE_ZIP_H
#define CONFORMANCE_ZIP_H

#include "draft.h"

/* Each file's `entry` may override what would be written: see `entry` in conformance/README.md. */
bytes zip_archive(const input *files);

#endif
