# Targets and their inputs, for fuzz/run and the OSS-Fuzz build. Sourced after $root is set.
# shellcheck shell=sh disable=SC2154

# corpus_room TARGET: the bytes that its committed corpus may take. All together stay under 3.6 MB.
corpus_room() {
    case $1 in
    files_check) echo 480000 ;;
    files_load | files_validate) echo 200000 ;;
    files_profile | files_runner | files_studio) echo 28000 ;;
    files_*) echo 66000 ;;
    bem_diff | bem_fit | bem_zstd) echo 30000 ;;
    bem_*) echo 125000 ;;
    gltf | pose | profile | x4_catalog | xac | xml) echo 42000 ;;
    *) echo 12000 ;;
    esac
}

all_targets() {
    for file in "$root"/fuzz/targets/*.c; do basename "$file" .c; done
}

# dictionary_of TARGET: its own, or else that of its format. The file need not exist.
dictionary_of() {
    own=$root/fuzz/dictionaries/$1.dict
    if [ -f "$own" ]; then echo "$own"; else echo "$root/fuzz/dictionaries/${1%%_*}.dict"; fi
}

has_mutator() {
    echo "$1" | grep -qEf "$root/fuzz/mutator/targets.regex"
}

digest() {
    sha1sum <"$1" | cut -c 1-40
}

# golden_cases TARGET: the sound conformance cases on its subject, relative to corpora/.
golden_cases() {
    ending=bem
    case $1 in
    bem_container) groups='header|directory|zstd|sound' ;;
    bem_zip) groups='[^/]*' ending=zip ;;
    bem_manifest) groups='sound|field|metadata|alias|resource|component|override|root-offset' ;;
    bem_validate) groups='sound|header|directory|zstd|skin|texture|delta|driver' ;;
    bem_proof) groups='proof|condition|rule|slot|binding|budget|figures' ;;
    bem_streams) groups='mesh|attribute|index|index-buffer|skin|position|draw' ;;
    bem_textures | bem_fit) groups='texture' ;;
    bem_media) groups='appearance|driver|driver-binding|sound-effect' ;;
    bem_deltas) groups='parameter|channel|frame|delta|deform' ;;
    bem_repack) groups='sound|payload|metadata|capability|sound-effect' ;;
    bem_diff) groups='sound|attribute|skin|texture|slot|deform' ;;
    *) return ;;
    esac
    sed -En "s#.*\"class\":\"accept\".*\"file\":\"(cases/bem/($groups)/[^\"]*\.$ending)\".*#\1#p" \
        "$root/corpora/index.jsonl"
}

# gather_seeds TARGET FOLDER: copies its corpus, its regressions and its small golden cases.
gather_seeds() {
    rm -rf "$2"
    mkdir -p "$2"
    for folder in "$root/corpora/fuzz/$1" "$root/corpora/fuzz/regressions/$1"; do
        [ ! -d "$folder" ] || cp -R "$folder/." "$2"
    done
    golden_cases "$1" |
        (cd "$root/corpora" && xargs -r sh -c 'find "$@" -size -4097c' find | tar -cf - -T -) |
        tar -xf - -C "$2" --transform 's|/|-|g'
}

# Files that a fuzzer found are named by their SHA-1; seeds have names of their own.
found_files() {
    find "$1" -type f | grep -E '/[0-9a-f]{40}$' || true
}

# best_inputs CONTROL BYTES: from libFuzzer's record of a merge, the inputs that add most edges for
# their size, as far as they fit. A file is taken to cost 500 bytes more, for the time to replay it.
best_inputs() {
    awk 'NR == 1 { inputs = $1 } NR == 2 { seeds = $1 }
         NR > 2 && NR <= inputs + 2 { path[NR - 3] = $0 }
         $1 == "STARTED" { size = $3 }
         $1 == "COV" && $2 >= seeds && NF > 2 {
             print int(1000000 * (NF - 2) / (size + 500)), size, path[$2]
         }' "$1" | sort -s -k 1,1nr |
        awk -v room="$2" '$2 <= room { room -= $2; sub(/^[0-9]+ [0-9]+ /, ""); print }'
}

# Adds to $work/corpus what seeds/cases.jq makes of the conformance cases for $target.
derive_seeds() {
    jq -c --arg target "$target" -f "$root/fuzz/seeds/cases.jq" "$root/corpora/index.jsonl" |
        "$built/modref-fuzz-seeds" "$root/corpora" "$work/corpus"
}

# Replaces the found files of $target's committed corpus by the best of them and of $work/corpus.
merge_target() {
    committed=$root/corpora/fuzz/$target
    mkdir -p "$committed"
    [ -z "${from_cases-}" ] || derive_seeds
    found_files "$committed" | while read -r file; do
        cp "$file" "$work/corpus/"
        rm "$seeds/${file##*/}"
    done
    # The corpus is measured without golden cases, so it must not count on them.
    rm -f "$work/merge.txt" "$seeds"/cases-*
    "$program" -merge=1 -merge_control_file="$work/merge.txt" -timeout="$HANG_SECONDS" \
        -artifact_prefix="$work/" "$seeds" "$work/corpus" >"$log" 2>&1 || { tail "$log" && return 1; }
    found_files "$committed" | while read -r file; do rm "$file"; done
    room=$(($(corpus_room "$target") - $(find "$committed" -type f -exec cat {} + | wc -c)))
    best_inputs "$work/merge.txt" "$room" | while read -r file; do
        cp "$file" "$committed/$(digest "$file")"
    done
    echo "$target: $(find "$committed" -type f | wc -l) files in corpora/fuzz/$target"
}
