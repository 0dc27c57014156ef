/* In a build without Assimp. */
#include "import/import.h"

struct rig *import_rig(struct arena *arena, const char *path, double unit)
{
    (void)unit;
    job_fail(arena->job,
             "%s is no XAC actor, and this modref was built without Assimp, which reads glTF and "
             "FBX; install Assimp (libassimp-dev) and build again with -DMODREF_ASSIMP=ON",
             path);
    return NULL;
}
