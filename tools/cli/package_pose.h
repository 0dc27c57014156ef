/* The work of `pose` for a BEM package. */
#ifndef MODREF_CLI_PACKAGE_POSE_H
#define MODREF_CLI_PACKAGE_POSE_H

#include "cli/command.h"
#include "cli/posing.h"

/* `motion` is a file, the name of an animation, or NULL. */
void pose_package(struct invocation *call, struct job *job, const char *path, const char *motion,
                  const struct pose_request *request);

#endif
