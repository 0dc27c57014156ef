/* Generated packages on disk. */
#ifndef MODREF_BENCH_PACKAGE_FILES_H
#define MODREF_BENCH_PACKAGE_FILES_H

#include "bench.h"
#include "packages/recipe.h"

/* The package's path. It is written only if bench->folder does not have it yet. */
const char *generated_package(struct bench *bench, const struct recipe *recipe);
void write_package(struct job *job, const struct recipe *recipe, const char *path);

#endif
