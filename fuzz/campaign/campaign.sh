# A long run in which the targets take turns, for fuzz/run. Sourced after $root is set.
# shellcheck shell=sh disable=SC2154

CAMPAIGN=$root/build/fuzz/campaign
TURNS=$CAMPAIGN/turns

has_time_left() {
    awk -v hours="$hours" '{ spent += $2 } END { exit spent >= hours * 3600 }' "$TURNS"
}

corpus_size() {
    find "$work/corpus" -type f | wc -l
}

file_by_stack() {
    group=$CAMPAIGN/findings/$(awk -f "$root/fuzz/campaign/stack.awk" "$log")
    mkdir -p "$group"
    cp "$log" "$group/$target.log"
    for file in "$findings"/*; do
        [ ! -f "$file" ] || mv "$file" "$group/$target-$(digest "$file")"
    done
}

# Drops the inputs that others have made needless, each time that the corpus has doubled.
merge_if_doubled() {
    [ -f "$work/merged-size" ] || echo 0 >"$work/merged-size"
    [ "$(corpus_size)" -gt $((2 * $(cat "$work/merged-size"))) ] || return 0
    mkdir -p "$work/merged"
    "$program" -merge=1 -timeout="$HANG_SECONDS" -artifact_prefix="$work/" "$work/merged" \
        "$work/corpus" >"$run/merge.log" 2>&1 || return 0
    rm -r "$work/corpus"
    mv "$work/merged" "$work/corpus"
    corpus_size >"$work/merged-size"
}

take_turn() {
    began=$(date +%s)
    fuzz_target || file_by_stack
    added=$(awk '$3 == "cov:" { last = $4 } $2 == "INITED" { first = $4 }
                 END { print first ? last - first : 0 }' "$log")
    merge_if_doubled
    # Each lane's seconds are its share of the time on the clock.
    echo "$target $(($(date +%s) - began)) $added" |
        awk -v jobs="$jobs" '{ print $1, ($2 > 0 ? $2 : 1) / jobs, $3 }' >>"$TURNS"
}

claim_next_target() {
    order=$(awk -v targets="$targets" -f "$root/fuzz/campaign/schedule.awk" "$TURNS")
    for name in $order; do
        ! mkdir "$claims/$name" 2>/dev/null || return 0
    done
    return 1
}

campaign_lane() {
    while has_time_left && claim_next_target; do
        (handle_target "$name")
        rm -rf "${claims:?}/$name"
    done
}

# A campaign that was stopped goes on. After one that used its time, another starts.
run_campaign() {
    mkdir -p "$CAMPAIGN/findings"
    touch "$TURNS"
    has_time_left || : >"$TURNS"
    [ ! -s "$TURNS" ] || echo "Going on after $(wc -l <"$TURNS") turns"
    in_lanes campaign_lane
    echo "The campaign is over after $(wc -l <"$TURNS") turns."
    for group in "$CAMPAIGN"/findings/*/; do
        [ -d "$group" ] || continue
        echo "open: $(find "$group" -type f ! -name '*.log' | wc -l) inputs in $group"
        touch "$claims/.failed"
    done
}
