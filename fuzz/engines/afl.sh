# AFL++, for fuzz/run. The functions work on $target, whose fuzzer is $program.
# shellcheck shell=sh disable=SC2154,SC2034

export AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 AFL_NO_UI=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 \
    AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_BENCH_UNTIL_CRASH=1 AFL_FAST_CAL=1
AFL_ASAN_OPTIONS=abort_on_error=1:symbolize=0:detect_leaks=0:malloc_context_size=0:max_allocation_size_mb=256

engine_build() {
    need afl++ clang libclang-rt-dev llvm libjansson-dev
    build afl "$@"
}

afl_statistic() {
    [ ! -f "$output/fuzzer_stats" ] || sed -n "s/^$1 *: //p" "$output/fuzzer_stats"
}

# afl-fuzz skips a seed that crashes and never looks for leaks, so inputs are also run without it.
afl_replay() {
    find "$1" -maxdepth 1 -type f -exec "$program" {} + >"$log.replay" 2>&1 && return
    cat "$log.replay" >>"$log"
    for input in "$1"/*; do
        "$program" "$input" >/dev/null 2>&1 || { cp "$input" "$findings/" && break; }
    done
    status=1
}

# Leaves what it finds in $findings, and sets $executions and $edges.
engine_fuzz() {
    shared=${sync:-$work/afl}${sync:+/$target}
    output=$shared/$instance
    mkdir -p "$shared"
    rm -rf "$output"
    afl_replay "$seeds"
    [ "$status" = 0 ] || return 0

    set -- -i "$seeds" -o "$shared" "$role" "$instance" -V "$seconds" -m none -t "${HANG_SECONDS}000"
    [ ! -f "$dictionary" ] || set -- "$@" -x "$dictionary"
    ASAN_OPTIONS=$AFL_ASAN_OPTIONS UBSAN_OPTIONS=abort_on_error=1:symbolize=0 \
        afl-fuzz "$@" -- "$program" >"$log" 2>&1 || status=1
    executions=$(afl_statistic execs_done)
    edges=$(afl_statistic edges_found)

    # afl-fuzz exits 0 whatever it found.
    for input in "$output"/crashes/id* "$output"/hangs/id*; do
        [ ! -f "$input" ] || cp "$input" "$findings/$(basename "${input%/*}")-$(digest "$input")"
    done
    for input in "$findings"/crashes-*; do
        [ ! -f "$input" ] || "$program" "$input" >>"$log" 2>&1 || true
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
