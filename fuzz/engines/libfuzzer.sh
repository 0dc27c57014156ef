# libFuzzer, for fuzz/run. The functions work on $target, whose fuzzer is $program.
# shellcheck shell=sh disable=SC2154,SC2034

engine_build() {
    need clang libclang-rt-dev llvm libjansson-dev
    [ -z "$chosen_preset" ] || "$root/packaging/sysroot" "$chosen_preset" || exit 3
    build "${chosen_preset:-libfuzzer}" "$@"
}

# Leaves what it finds in $findings, and sets $executions and $edges.
engine_fuzz() {
    set -- -max_total_time="$seconds" -runs="${inputs:--1}" -timeout="$HANG_SECONDS" \
        -report_slow_units="$HANG_SECONDS" -max_len=32768 \
        -malloc_limit_mb=256 -print_final_stats=1 -artifact_prefix="$findings/"
    [ ! -f "$dictionary" ] || set -- "$@" -dict="$dictionary"
    # Our mutator stacks its own edits; five rounds of that leave hardly an input sound.
    ! has_mutator "$target" || set -- "$@" -mutate_depth=1
    case $target in
    # These two go for numbers: quick inputs first, and a short list of rare features to look up.
    bem_manifest | bem_validate)
        set -- "$@" -entropic_scale_per_exec_time=1 -entropic_number_of_rarest_features=20 \
            -entropic_feature_frequency_threshold=4
        ;;
    # The quickest inputs are those that are refused early, so the others give all an equal turn.
    bem_* | files_* | gltf | xml) set -- "$@" -entropic=0 ;;
    *) set -- "$@" -entropic_scale_per_exec_time=1 ;;
    esac
    "$program" "$@" "$work/corpus" "$seeds" >"$log" 2>&1 || status=1
    ! grep -q 'libFuzzer: run interrupted' "$log" || exit 130
    executions=$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")
    edges=$(sed -n 's/^#[0-9].* cov: \([0-9]*\) .*/\1/p' "$log" | tail -n 1)
}

# engine_minimise INPUT OUTPUT
engine_minimise() {
    "$program" -minimize_crash=1 -max_total_time="$seconds" -timeout="$HANG_SECONDS" \
        -exact_artifact_path="$2" "$1" >"$log" 2>&1 || true
}
