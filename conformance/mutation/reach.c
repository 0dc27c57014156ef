/* Records which trials run each block of code. It is linked with the readers as
 * -fsanitize-coverage=trace-pc compiles them, and with --wrap=fflush, which ends an answer. At the
 * exit the folder $REACH gets a file for each block that ran, named by its address, with the
 * numbers of those trials. Its file `costs` has each trial's CPU time. */
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MOST_TRIALS = 30000, MOST_BLOCKS = 20000, MOST_ADDRESSES = 1 << 24 };

/* Blocks are numbered as they first run. Both they and the trials count from 1. */
static atomic_int block_at[MOST_ADDRESSES], block_count;
static unsigned long address_of[MOST_BLOCKS];
static bool has_run[MOST_TRIALS][MOST_BLOCKS];
static clock_t ends[MOST_TRIALS];
static int trial = 1;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __sanitizer_cov_trace_pc(void);
int __real_fflush(FILE *stream);
int __wrap_fflush(FILE *stream);

void __sanitizer_cov_trace_pc(void)
{
    unsigned long address = (unsigned long)__builtin_return_address(0);
    if (address >= MOST_ADDRESSES)
        abort();
    if (!block_at[address]) {
        int block = ++block_count, none = 0;
        if (block >= MOST_BLOCKS)
            abort();
        if (atomic_compare_exchange_strong(&block_at[address], &none, block))
            address_of[block] = address;
    }
    has_run[trial][block_at[address]] = true;
}

int __wrap_fflush(FILE *stream)
{
    if (stream == stdout)
        ends[trial++] = clock();
    if (trial == MOST_TRIALS)
        abort();
    return __real_fflush(stream);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static FILE *create(const char *name)
{
    FILE *file = fopen(name, "w");
    if (!file)
        abort();
    return file;
}

__attribute__((destructor)) static void write_records(void)
{
    const char *folder = getenv("REACH");
    if (!folder || chdir(folder) != 0)
        abort();
    for (int block = 1; block <= block_count; block++) {
        char name[32];
        snprintf(name, sizeof name, "%lx", address_of[block]);
        FILE *list = create(name);
        for (int i = 1; i < trial; i++)
            if (has_run[i][block])
                fprintf(list, "%d\n", i);
        fclose(list);
    }
    FILE *costs = create("costs");
    for (int i = 1; i < trial; i++)
        fprintf(costs, "%ld\n", (long)(ends[i] - ends[i - 1]));
    fclose(costs);
}
