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

/* The file system that Assimp sees: one file, which came from the standard input. */
static struct {
    char *bytes;
    size_t size, at;
} input;

static bool load_input(struct job *job)
{
    long size = fseek(stdin, 0, SEEK_END) == 0 ? ftell(stdin) : -1;
    input.size = (size_t)MAX(size, 0);
    input.bytes = NEW(&job->arena, char, input.size + 1);
    if (!input.bytes || size < 0 || fseek(stdin, 0, SEEK_SET) != 0 ||
        fread(input.bytes, 1, input.size, stdin) != input.size)
        return job_fail(job, "its bytes could not be read");
    hide_pivots(input.bytes, input.size);
    return true;
}

static size_t read_input(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    (void)file;
    count = size ? MIN(count, (input.size - input.at) / size) : 0;
    memcpy(buffer, input.bytes + input.at, size * count);
    input.at += size * count;
    return count;
}

static size_t tell_input(struct aiFile *file)
{
    (void)file;
    return input.at;
}

static enum aiReturn seek_input(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    (void)file;
    offset += origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? input.at : input.size;
    if (offset > input.size)
        return aiReturn_FAILURE;
    input.at = offset;
    return aiReturn_SUCCESS;
}

static size_t measure_input(struct aiFile *file)
{
    (void)file;
    return input.size;
}

static struct aiFile *open_input(struct aiFileIO *system, const char *name, const char *mode)
{
    static struct aiFile file = {.ReadProc = read_input,
                                 .TellProc = tell_input,
                                 .FileSizeProc = measure_input,
                                 .SeekProc = seek_input};
    (void)system;
    input.at = 0;
    return equal(name, ONLY_NAME) && *mode == 'r' ? &file : NULL;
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
    /* Otherwise each pre-rotation is a node, and files for one skeleton differ in their nodes. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    return aiImportFileExWithProperties(ONLY_NAME, aiProcess_Triangulate, &system, settings);
}

static bool convert(struct job *job, double unit)
{
    struct converter converter = {.arena = &job->arena, .scene = read_scene(), .unit = unit};
    if (!converter.scene || !converter.scene->mRootNode) {
        const char *error = converter.scene ? "it has no nodes" : aiGetErrorString();
        job->lacks_memory = strstr(error, "bad_alloc") != NULL;
        return job_fail(job, "%s", error);
    }
    glb_start(&converter);
    convert_materials(&converter);
    convert_nodes(&converter);
    convert_animations(&converter);
    return glb_write(&converter, stdout);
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
    if (!prepare_process())
        job_fail(&job, CHILD_NAME " could not give up its access to files");
    int status = CHILD_CONVERTED;
    if (job.failed || !load_input(&job) || !convert(&job, unit)) {
        fputs(job.failure, stdout);
        status = job.lacks_memory ? CHILD_LACKED_MEMORY : CHILD_REFUSED;
    }
    fflush(stdout);
    /* Assimp may crash while it frees what it made of a damaged file. */
    _Exit(status);
}
