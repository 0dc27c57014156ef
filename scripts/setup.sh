# Sourced by every run script after it has set $root. All output goes to standard error.
# shellcheck shell=sh disable=SC2154,SC2034

LIBRARY_PACKAGES='libc6-dev libzstd-dev libcjson-dev libzip-dev zlib1g-dev libpng-dev libxml2-dev
libmd-dev'
BUILD_PACKAGES="gcc g++ make cmake pkg-config $LIBRARY_PACKAGES libastcenc-dev libassimp-dev
libjpeg-dev"
# Pillow is the independent decoder that the image tests compare with.
TEST_PACKAGES='libcriterion-dev libjansson-dev zip unzip jq python3-pil locales'

# need PACKAGE...: installs the Debian packages that are missing, after naming them.
need() {
    if ! command -v apt-get >/dev/null; then
        [ -d "$root/build" ] || echo "Install your system's equivalents of: $*" >&2
        return 0
    fi
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    missing=
    for package; do
        echo "$installed" | grep -qxF "installed $package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    mkdir -p "$root/build"
    (
        # apt would refuse the second of two scripts that were started together.
        flock 9
        $as_root apt-get update -qq
        # shellcheck disable=SC2086
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends $missing
    ) 9>"$root/build/apt.lock" >&2 </dev/null
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# build PRESET [TARGET...]: silent unless it fails. The build folder is left in $built.
build() {
    preset=$1
    shift
    # shellcheck disable=SC2086
    need $BUILD_PACKAGES
    built=$root/build/$preset
    [ "$preset" != release ] || built=$root/build
    mkdir -p "$built"
    (
        cd "$root" || exit
        # Two scripts started together must not build in one folder at once.
        ! command -v flock >/dev/null || flock 9
        if [ ! -f "$built/cmake_install.cmake" ]; then
            echo "Building modref ($preset) in $built" >&2
            cmake --preset "$preset" >"$built/build.log" 2>&1 || exit
        fi
        cmake --build "$built" --parallel "$(cores)" ${1:+--target} "$@" >"$built/build.log" 2>&1
    ) 9>"$built/build.lock" </dev/null || {
        grep -v '^\[ *[0-9]' "$built/build.log" >&2
        exit 3
    }
}
