/* The items of an X4 mod. */
#ifndef MODREF_REPAIR_DIFF_MOD_H
#define MODREF_REPAIR_DIFF_MOD_H

#include "repair/diff/comparison.h"

extern const struct kind FILE_KIND; /* in mod_files.c */

#endif
