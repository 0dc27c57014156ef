#include "help.h"

#include <stdio.h>

static const char *const sections[] = {
    "usage: modref-conform --impl 'COMMAND {}' [OPTION]...\n"
    "       modref-conform --impl 'COMMAND' --stream [OPTION]...\n"
    "       modref-conform --merge | --html FILE  REPORT...\n"
    "Runs a shell command on each conformance case and judges what it does.\n",

    "Placeholders in the command\n"
    "  {}                  level 1: the file; only the exit status is judged\n"
    "  {case}              level 2: a JSON request; the JSON answer is judged\n"
    "  {appearance} {options} {parameters} {resource} {platform}\n"
    "                      level 1: one part of a loader's selection, or an empty word\n"
    "  {selection}         level 1: the stated parts as flags, such as --options a:b\n"
    "  {skip_validation}   level 1: true or false\n",

    "Level 2 without a process for each case\n"
    "  --stream            start the command once for each job: a request a line on its\n"
    "                      input, an answer a line on its output\n"
    "  --answers FILE      score answers that were made elsewhere, one a line\n",

    "Judging\n"
    "  --accept-exit LIST  level 1: statuses that accept a file (0,1)\n"
    "  --reject-exit LIST  level 1: statuses that reject it (2)\n"
    "  --lacks LIST        level 2: result fields to leave out, such as mesh,textures.index\n"
    "  --strict            also score `either`; at level 2, exact verdicts and rule ids\n"
    "  --known-failures FILE   failures to tolerate; one that passes is reported\n"
    "  --timeout SECONDS   for each case (30; --explore: 10; --large, --bench: 300)\n",

    "Choosing cases (a LIST is comma-separated)\n"
    "  --profile LIST      validator, loader, runtime, animation (level 1: validator; else all)\n"
    "  --formats LIST      bem, project, x4 (all; at level 1, bem)\n"
    "  --containers LIST   binary, zip, bundle, xac, xsm and others (all)\n"
    "  --max-version V     leave out BEM cases of a later version, such as 1.2\n"
    "  --without MEMBER    leave out requests that have it, such as skip_validation\n"
    "  --filter PATTERN    ids or rules that contain PATTERN, in which * matches anything\n"
    "  --case ID           one case\n"
    "  --shard I/N         the I-th of N equal parts, from 1\n"
    "  --cases DIR         the folder of index.jsonl (the one installed with this program)\n"
    "  --large             generate the cases that are too large to ship, and run those\n"
    "  --work DIR          where generated files go (the system's temporary folder)\n",

    "Running and reporting\n"
    "  --jobs N            commands at once (one a core)\n"
    "  --fail-fast         stop at the first failure\n"
    "  --verbose           a line for every case, and details of all that differ\n"
    "  --name NAME         what reports call the implementation\n"
    "  --json FILE, --junit FILE   write a report; - is standard output\n"
    "  --html FILE         a page by section; with REPORTs, a column for each\n"
    "  --badge FILE        the score as an SVG picture\n"
    "  --merge             join the JSON REPORTs of shards into one\n"
    "  --force             let a report replace a file of another kind\n"
    "  --write-known-failures FILE   list this run's failures for --known-failures\n"
    "  --list              name the chosen cases and run nothing\n"
    "  --print-request     print their level-2 requests and run nothing\n"
    "  --steps             print how each was made and run nothing\n",

    "Against the reference\n"
    "  --explore SECONDS   compare the two on new packages; shrink and save disagreements\n"
    "  --seed N            which packages (1); give each machine its own\n"
    "  --findings DIR      where disagreements are saved (findings)\n"
    "  --bench             time both on the same packages, and give the ratios\n"
    "  --quick             with --bench: small packages, to see that it works\n"
    "  --reference FILE    the modref command (the one installed with this program)\n",

    ("Exit status: 0 all that ran passed, 1 a known failure passed, 2 something failed,\n"
     "3 could not judge.\n"),
};

void print_help(void)
{
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++)
        printf("%s%s", i ? "\n" : "", sections[i]);
}
