/* modref-fbx METRES <rig.fbx >rig.glb. modref starts it, under limits (import/child.h). METRES is
 * the length of the file's unit, or 0 for what the file says. */
#include "import/child.h"
#include "import/fbx/converter.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/resource.h>
#endif

/* The name picks Assimp's FBX reader, of its dozens. */
#define ONLY_NAME "rig.fbx"

static bool prepare_process(void)
{
#ifdef _WIN32
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    return _setmode(0, _O_BINARY) >= 0 && _setmode(1, _O_BINARY) >= 0;
#else
    /* Its libraries are loaded, so from here on it need open nothing. */
    return setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}) == 0;
#endif
}

/* The file system that Assimp sees: one file, which is the standard input. */

static size_t read_input(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    (void)file;
    return fread(buffer, size, count, stdin);
}

static size_t tell_input(struct aiFile *file)
{
    (void)file;
    return (size_t)ftell(stdin);
}

static enum aiReturn seek_input(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    (void)file;
    int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stdin, (long)offset, from) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static size_t measure_input(struct aiFile *file)
{
    size_t at = tell_input(file);
    seek_input(file, 0, aiOrigin_END);
    size_t size = tell_input(file);
    seek_input(file, at, aiOrigin_SET);
    return size;
}

static struct aiFile *open_input(struct aiFileIO *system, const char *name, const char *mode)
{
    static struct aiFile file = {.ReadProc = read_input,
                                 .TellProc = tell_input,
                                 .FileSizeProc = measure_input,
                                 .SeekProc = seek_input};
    (void)system;
    bool is_input = equal(name, ONLY_NAME) && *mode == 'r';
    return is_input && seek_input(&file, 0, aiOrigin_SET) == aiReturn_SUCCESS ? &file : NULL;
}

static void close_input(struct aiFileIO *system, struct aiFile *file)
{
    (void)system;
    (void)file;
}

static const struct aiScene *read_scene(void)
{
    static struct aiFileIO system = {open_input, close_input, NULL};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    /* Otherwise each pivot is a node, and files for one skeleton differ in their nodes. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    return aiImportFileExWithProperties(ONLY_NAME, aiProcess_Triangulate, &system, settings);
}

static int convert(struct job *job, double unit)
{
    struct converter converter = {.arena = &job->arena, .scene = read_scene(), .unit = unit};
    if (!converter.scene || !converter.scene->mRootNode) {
        const char *error = converter.scene ? "it has no nodes" : aiGetErrorString();
        job->lacks_memory = strstr(error, "bad_alloc") != NULL;
        job_fail(job, "%s", error);
    } else {
        glb_start(&converter);
        convert_materials(&converter);
        convert_nodes(&converter);
        convert_animations(&converter);
        if (glb_write(&converter, stdout))
            return CHILD_CONVERTED;
    }
    fputs(job->failure, stdout);
    return job->lacks_memory ? CHILD_LACKED_MEMORY : CHILD_REFUSED;
}

int main(int argc, char **argv)
{
    double unit;
    if (argc != 2 || !scan_number(argv[1], strlen(argv[1]), &unit)) {
        fputs(CHILD_NAME " is run by modref, for an FBX file given as --rig or --motion.\n",
              stderr);
        return MODREF_UNJUDGED;
    }
    struct job job;
    job_start(&job, NULL, NULL);
    int status = CHILD_REFUSED;
    if (prepare_process())
        status = convert(&job, unit);
    else
        fputs(CHILD_NAME " could not give up its access to files", stdout);
    fflush(stdout);
    /* Assimp may crash while it frees what it made of a damaged file. */
    _Exit(status);
}
