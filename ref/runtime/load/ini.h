/* spec/runtime.md 2.1: the text of runtime.ini. No package is opened here. */
#ifndef MODREF_RUNTIME_LOAD_INI_H
#define MODREF_RUNTIME_LOAD_INI_H

#include "core/source.h"

enum { INI_MAX_SIZE = 1 << 20 };

/* The keys of [CustomModel]. All but the first are fixed until the game restarts. */
enum ini_flag {
    INI_STANDALONE_LOD,
    INI_SKIP_VALIDATION,
    INI_HOT_SWITCH,
    INI_FAST_LOADING,
    INI_CLONE_SUPPORT,
    INI_RELEASE_RETIRED,
    INI_FLAG_COUNT
};
extern const char *const INI_FLAG_KEYS[INI_FLAG_COUNT];

/* An enabled [Mod.ID] section. An absent key reads as "". */
struct ini_mod {
    const char *section; /* with its "Mod." */
    uint64_t line;       /* of its first heading */
    const char *package; /* as written */
    const char *path;    /* the same, as a path to open */
    const char *folder;  /* of the runtime.ini */
    bool is_absolute;
    const char *appearance, *options, *parameters, *drivers;
    bool any_selection; /* none is saved: the package was named directly, without options */
};

struct runtime_ini {
    bool flags[INI_FLAG_COUNT];
    LIST(struct ini_mod) mods; /* in byte order of section name */
    const char *rejection;     /* the game's message if it rejects the whole file, or NULL */
};

/* False if the file is rejected, which is reported as a finding, or if the job has failed.
 * Package paths are relative to `folder`. */
bool ini_parse(struct runtime_ini *ini, struct arena *arena, const char *text, size_t size,
               const char *folder);
bool ini_load(struct runtime_ini *ini, struct arena *arena, const struct source *source,
              const char *path);
bool ini_read(struct runtime_ini *ini, struct arena *arena, const char *path);

/* True if the path has an extension that the game loads. */
bool ini_names_package(const struct ini_mod *mod);

#endif
