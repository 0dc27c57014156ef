/* What the rule table does not say of the game's messages (spec/log.md 3). */
#include "runtime/log/log.h"

#define NO_FIX "nothing needs doing"
#define SEE_LOAD "run modref load on the package, with the character's current catalog"
#define ENGINE_FIX                                                                                 \
    "restart the game; if it happens again, update the loader and send its authors this log"

const struct known_message KNOWN_MESSAGES[] = {
    {LOG_ROUTINE,
     "BetterEndfieldNext.Host starting\nHook installed for\nModule started:\nModel loading mode=\n"
     "[RetiredResourceCleanup] enabled=\nExperimental clone support=\nResource runtime enabled:",
     "The loader is starting up.", NO_FIX},
    {LOG_ROUTINE,
     "built t=\nModel upload transaction resource=\nApplied BEM 1.5 material overrides\n"
     "native vertex layout differs; rebuilding from the BEM declaration\n"
     "Experimental clone lineage accepted\nAurora legacy donor accepted\n"
     "Android world renderer fallback to lod0 accepted",
     "A step of loading a model went well.", NO_FIX},
    {LOG_DELIVERY, "Model delivery synchronous resource=",
     "The game is about to show a model that a package replaces.", NO_FIX},
    {LOG_COMMITTED, "Resource committed:", NULL, NULL},

    {LOG_NOTE, "Resource runtime enabled: mods=0", "The loader started with no usable package.",
     "enable a package in the manager; if one is enabled, mend the faults logged before this"},
    {LOG_NOTE, "Compatibility repair applied:",
     "The package was made for an older game, and the loader has mended that by itself.",
     "nothing for now; the author should run modref retarget with the current catalog"},
    {LOG_NOTE, "Hot switch discovery refused",
     "A model of that name is on show, but does not fit the package, so it stays as it is.",
     "enter the scene again; if it stays original, " SEE_LOAD},
    {LOG_WARNING, "Windows shadow takeover declined:",
     "The loader could not tell which shadow belongs to a changed part. The old shadow stays; "
     "release 4.1.7 refuses the model instead.",
     "use release 4.1.8 of the loader or a later one"},
    {LOG_WARNING, "Android platform-trimmed keep slot skipped:",
     "The phone's world model lacks a material that the package retextures, so that is skipped.",
     "nothing, unless the part looks wrong in the world; then replace the part instead"},

    {LOG_SETTINGS,
     "Hook installation failed\nRequired contract unavailable:\nInitialization failed:",
     "The loader does not fit this version of the game, so no package loads.",
     "update the loader; no package is at fault"},
    {LOG_SETTINGS,
     "Module contract was rejected:", "The loader did not start, so no package loads.",
     "mend the fault logged before this, often one of runtime.ini; without one, update the loader"},
    {LOG_SETTINGS, "release_retired_resources must be boolean",
     "A flag in runtime.ini is neither true nor false, so the whole file is rejected.",
     "write true or false in lower case, with no comment after it"},
    {LOG_SETTINGS, "Package file unavailable\nPackage refused:%Package file unavailable",
     "The package's file was moved or deleted, or cannot be read.",
     "import the package again in the manager"},
    {LOG_SETTINGS,
     "Package refused:\nHot switch configuration rejected\nHot switch flags changed\n"
     "Conflicting enabled package\nRefused non-BEMv1 package\nPackage has no resource for\n"
     "must be boolean\nInvalid enabled flag\nruntime configuration",
     NULL, NULL},

    {LOG_CAUSE, "Package refused for", NULL, NULL},
    {LOG_CAUSE,
     "Package refused for%Unknown option group\nPackage refused for%Unknown option choice\n"
     "Package refused for%Unreachable option combination",
     "The saved options are not ones that the package allows. An update has probably changed them.",
     "choose the package's options again in the manager"},
    {LOG_CAUSE, "Android world adapter refused:", NULL, NULL},
    {LOG_CAUSE, "BuildGenericRendererIndex failed or empty",
     "The game's model has no parts that a package could replace, or two with one name.",
     "no package can change this model; check that the package names the right resource"},
    {LOG_CAUSE, "Aurora legacy palette source does not match",
     "The package is too far from the one that the loader knows how to mend.",
     "run modref retarget with the current catalog"},
    {LOG_CAUSE, "texture payload decode failed for t=", "A texture in the package is damaged.",
     "download the package again; modref validate tells whether a copy is whole"},
    {LOG_CAUSE, "Texture2D construction failed for t=",
     "The engine would not make this texture, perhaps for lack of memory.",
     "shrink the textures with modref convert --max-side 4096; modref budget lists the largest"},
    {LOG_CAUSE,
     "SetVertexBufferParams faulted\nAndroid MeshData submission/readback failed\n"
     "built geometry counts disagree\ndoes not reproduce the BEM declaration",
     "The engine would not take the mesh's vertex layout.",
     "run modref validate on the package, and mend any warning about attributes"},
    {LOG_CAUSE, "Android UI donor unavailable",
     "The phone builds the world model from the menu's model, and could not load that.",
     "check the package's ui_resource against the character's catalog"},

    {LOG_STEP, "Material preparation failed: reason=",
     "The engine could not copy or set a material.", ENGINE_FIX},
    {LOG_STEP,
     "Material preparation failed: reason=donor-component\n"
     "Material preparation failed: reason=donor-slot\n"
     "Material preparation failed: reason=material-name",
     "A draw borrows a material that the game's part does not have in that slot.",
     "run modref retarget with the current catalog; modref load names the material"},
    {LOG_STEP, "Material preparation failed: reason=texture-mask",
     "A texture of a draw could not be put into its material.", SEE_LOAD},
    {LOG_STEP, "Material preparation failed: reason=material-overrides",
     "A draw's material overrides could not be applied.",
     "take the draw's material_overrides out one by one"},
    {LOG_STEP, "PrepareKeepMaterials failed for C",
     "The materials of a kept or hidden part are not as the package expects.", SEE_LOAD},
    {LOG_STEP, "g_model_build_mesh failed for C", "The mesh of a part could not be built.",
     SEE_LOAD},
    {LOG_STEP,
     "PrepareDrawMaterials failed\nPreparePalette failed\n"
     "Android world adapter refused: UI donor preparation failed",
     NULL, NULL},

    {LOG_RETAINED, "Resource preparation failed; original retained",
     "The model was not replaced, for a cause that the game does not log or that is not known "
     "here.",
     SEE_LOAD},
    {LOG_RETAINED,
     "LOD prerequisite unavailable; original resource delivered\n"
     "Resource commit rejected and original bindings restored\n"
     "CRITICAL: resource restoration failed; potentially bound assets preserved",
     "The engine did not let the loader change the model.", ENGINE_FIX},
};

const size_t KNOWN_MESSAGE_COUNT = COUNT_OF(KNOWN_MESSAGES);
