# AFL++, for fuzz/run. The functions work on $target, whose fuzzer is $program.
# shellcheck shell=sh disable=SC2154,SC2034

export AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 AFL_NO_UI=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 \
    AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_BENCH_UNTIL_CRASH=1 AFL_FAST_CAL=1 \
    AFL_AUTORESUME=1 AFL_IMPORT_FIRST=1 AFL_FORKSRV_INIT_TMOUT=60000
AFL_ASAN_OPTIONS=abort_on_error=1:symbolize=0:detect_leaks=0:malloc_context_size=0:max_allocation_size_mb=256

engine_build() {
    need afl++ clang libclang-rt-dev llvm libjansson-dev
    build afl-mutator afl-mutator
    mutator=$built/fuzz/libafl-mutator.so
    build afl "$@"
}

afl_statistic() {
    [ ! -f "$output/fuzzer_stats" ] || sed -n "s/^$1 *: //p" "$output/fuzzer_stats"
}

# afl-fuzz skips a seed that crashes and never looks for leaks, so inputs are also run without it.
afl_replay() {
    MODREF_FUZZ_REPLAY=1 find "$1" -maxdepth 1 -type f -exec "$program" {} + >"$log.replay" 2>&1 && return
    cat "$log.replay" >>"$log"
    for file in "$1"/*; do
        MODREF_FUZZ_REPLAY=1 "$program" "$file" >/dev/null 2>&1 || { cp "$file" "$findings/" && break; }
    done
    status=1
}

# Leaves what it finds in $findings, and sets $executions and $edges.
engine_fuzz() {
    shared=${sync:-$run/instances}/$target
    output=$shared/${instance:=default}
    # Only an instance that syncs takes up its earlier queue.
    [ -n "$sync" ] || rm -rf "$shared"
    mkdir -p "$shared"
    afl_replay "$seeds"
    [ "$status" = 0 ] || return 0

    set -- -i "$seeds" -o "$shared" "$role" "$instance" -V "$seconds" -m none -t "${HANG_SECONDS}000"
    [ ! -f "$dictionary" ] || set -- "$@" -x "$dictionary"
    ! has_mutator "$target" ||
        export AFL_CUSTOM_MUTATOR_LIBRARY="$mutator" MODREF_FUZZ_TARGET="$target" AFL_DISABLE_TRIM=1
    # A new process for each 500 inputs: the processor time of the last one is never collected.
    ASAN_OPTIONS=$AFL_ASAN_OPTIONS UBSAN_OPTIONS=abort_on_error=1:symbolize=0 \
        afl-fuzz "$@" -- "$program" -500 >"$log" 2>&1 || status=1
    executions=$(afl_statistic execs_done)
    edges=$(afl_statistic edges_found)

    # afl-fuzz exits 0 whatever it found.
    for file in "$output"/crashes/id* "$output"/hangs/id*; do
        [ ! -f "$file" ] || cp "$file" "$findings/$(basename "${file%/*}")-$(digest "$file")"
    done
    for file in "$findings"/crashes-*; do
        [ ! -f "$file" ] || "$program" "$file" >>"$log" 2>&1 || true
    done
    [ -d "$output/queue" ] || return 0
    afl_replay "$output/queue"
    find "$output/queue" -maxdepth 1 -type f ! -name '*,orig:*' -exec cp -t "$work/corpus" {} +
}

# engine_minimise INPUT OUTPUT
engine_minimise() {
    ASAN_OPTIONS=$AFL_ASAN_OPTIONS UBSAN_OPTIONS=abort_on_error=1:symbolize=0 \
        timeout -s INT "$seconds" afl-tmin -i "$1" -o "$2" -m none -t "${HANG_SECONDS}000" \
        -- "$program" >"$log" 2>&1 || true
}
