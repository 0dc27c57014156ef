# Turns the lines of corpora/index.jsonl into seeds of $target, as seeds/main.c takes them.

def id($pattern): select(.id | test($pattern));
def sound: select(.class == "accept");
def one_in($count): select(input_line_number % $count == 0);
def copy(path): {take: {file: (path // empty)}};

def folder_of_all:
  map(split("/")[:-1]) | reduce .[1:][] as $path (.[0];
    . as $so_far | .[:first(range(length) | select($so_far[.] != $path[.])) // length])
  | map(. + "/") | add;

# A case's request in that profile, with its files. Their folders are kept only where they matter.
def set($profile):
  select(.profiles[$profile]) | (.sha256 | keys) as $paths
  | ([.file, (.files // {})[]] | unique) as $named
  | ($paths + $named | folder_of_all) as $folder
  | ($paths == $named and ($paths | map(split("/")[-1]) | unique | length) == ($paths | length)) as $flat
  | def name: if $flat then split("/")[-1] else ltrimstr($folder) end;
  {request: ({file: (.file | name)} + if .files then {files: (.files | map_values(name))} else {} end
             + (.profiles[$profile].request // {} | del(.vertices))),
   take: ($paths | map({key: name, value: .}) | from_entries)};

def runtime($pattern): select(.profiles.runtime.request.operation // "" | test($pattern)) | set("runtime");
def with($members): .request *= $members;
def instead($operation): .request.operation = $operation;

# Itself, and now and then also with one of these members, or one that every operation takes.
def vary($count; $members):
  ($members + [{threads: 3}, {refused_allocation: (input_line_number % 397 + 1)},
               {ignore_findings: true}]) as $all
  | ., (one_in($count) | with($all[input_line_number / $count % ($all | length)]));
def vary: vary(1; []);

def scenes: runtime("check|pose"), (id("^(x4|animation)/") | sound | set("animation"));
def packages: id("^(bem|drivers|upload)/") | sound | select(.file | test("bem$|zip$")) | {sha256, file, profiles: {any: {}}}
  | .sha256 = {(.file): ""} | set("any");

def package_groups: {
  bem_container: "header|directory|zstd|sound|json|payload",
  bem_proof: "proof|condition|rule|slot|binding|budget|figures|group|option",
  bem_streams: "mesh|attribute|index|skin|position|draw|stream|donor|palette",
  bem_textures: "texture",
  bem_media: "appearance|driver|sound-effect|preview",
  bem_deltas: "parameter|channel|frame|delta|deform"};

select(.id and .file) |
if package_groups[$target] then id("^bem/(\(package_groups[$target]))") | select(.container == "binary") | copy(.file)
elif $target == "bem_manifest" then
  id("^(bem/(?!\([package_groups[]] | join("|")))|drivers/)") | select(.file | endswith(".bem")) | copy(.file)
elif $target == "bem_zip" then id("^bem/") | select(.container != "binary") | copy(.file)
elif $target == "bem_fit" then id("^upload/") | copy(.file)
elif $target == "xac" or $target == "xsm" then id("^\($target)/") | copy(.file)
elif $target == "gltf" then id("^gltf/") | copy(.files.rig)
elif $target == "profile" then copy(.files.profile | select(. and endswith(".json")))
elif $target == "ini" then copy(.file | select(endswith(".ini")))
elif $target == "files_validate" then
  (id("^x4/") | set("animation") | vary(2; [{counts: true}, {counts: true}, {operation: "folder", file: ""}, {file: null, counts: true}])),
  (id("^(xac|xsm|project|task|bem|drivers)/") | one_in(7) | set("validator")
   | vary(1; [{counts: true}, {operation: "folder", file: ""}, {in_memory: true, counts: true}]))
elif $target == "files_pack" then
  (id("^(project|task)/") | set("validator") | vary(2; [{zip: true}, {own_output: true}, {file: ""}])),
  (packages | one_in(9) | instead("unpack", "bundle") | vary(3; []))
elif $target == "files_decode" then
  id("^bem/") | select(.class == "accept" or .profiles.loader.request) | set("loader")
  | with({in_memory: true}) | vary(5; [{writes: true}, {skip_validation: true}])
elif $target == "files_load" then
  runtime("load") | vary(2; [{selection: {platform: "android-arm64"}}, {files: {profile: ""}}, {file: ""}])
elif $target == "files_upload" then
  (runtime("budget|convert"), (packages | one_in(4) | instead("budget", "convert")))
  | with({in_memory: true}) | vary(1; [{writes: true}, {measure: true}, {astc: true}, {selection: {platform: "android-arm64"}}])
elif $target == "files_drive" then
  (runtime("drive") | vary(1; [{byte_range: true}, {only_last_frame: true}, {files: {script: null}, seconds: 1}])),
  (select(.file | test("driver")) | packages | with({in_memory: true, seed: input_line_number}))
elif $target == "files_pose" then
  (runtime("pose"), (id("^animation/") | set("animation")), (runtime("check") | .request.files |= del(.baseline, .motion) | with({first_animation: true, time: 0.4})))
  | vary(2; [{normals: true}, {up: "z"}])
elif $target == "files_check" then
  (scenes, packages) | del(.request.operation) | vary(4; [{all_frames: true}, {skeleton_only: true}, {most_motions: 1}, {stock: true}])
elif $target == "files_export" then (scenes, packages) | del(.request.operation, .request.files.baseline) | one_in(2) | vary(4; [{longest_side: 2}])
elif $target == "files_view" then (scenes, packages) | one_in(3) | instead("view", "render") | vary(1; [{check: true, heat: (input_line_number % 13)}])
elif $target == "files_retarget" then runtime("load") | select(.request.files.script | not) | del(.request.operation) | vary(4; [{file: ""}])
elif $target == "files_profile" then runtime("load") | .take |= with_entries(select(.key | endswith(".json"))) | .request = {file: .request.files.profile}
elif $target == "files_diff" then
  id("^x4/") | sound | set("animation") | .request.file as $file
  | .take["old.zip"] = "cases/x4/patch/two-matches.mod.zip" | with({files: {baseline: ($file, "old.zip")}}) | vary(4; [{both_ways: true}])
elif $target == "files_studio" then one_in(11) | set(.profiles | keys[0]) | .request |= {file}
else empty end
