#include "import/import.h"

#include "core/files.h"
#include "core/text.h"

/* Assimp has dozens of readers, and picks one by the name. Only these get to see a file. */
static bool is_importable(const char *path)
{
    return ends_with_ignoring_case(path, ".gltf") || ends_with_ignoring_case(path, ".glb") ||
           ends_with_ignoring_case(path, ".fbx");
}

/* Opening it here also keeps any output from replacing it. */
static bool check_file(struct job *job, const char *path)
{
    struct arena scratch = {.job = job};
    uint64_t size;
    if (file_open(&scratch, path, &size) && !is_importable(path))
        job_fail(job, "%s is no XAC actor, and is not named .gltf, .glb or .fbx", path);
    arena_clear(&scratch);
    return !job->failed;
}

struct rig *import_rig(struct arena *arena, const char *path, double unit)
{
    if (!check_file(arena->job, path))
        return NULL;
#ifdef MODREF_WITH_ASSIMP
    return import_with_assimp(arena, path, unit);
#else
    (void)unit;
    job_fail(arena->job,
             "%s needs Assimp, and this modref was built without it; use an XAC rig, or install "
             "Assimp (libassimp-dev) and build again with -DMODREF_ASSIMP=ON",
             path);
    return NULL;
#endif
}
