#!/usr/bin/env bash
# What the CI scripts share.

# Tools that are not system packages are kept here between runs.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/speechnet-ci"
mkdir -p "$tools"

step() { printf '\n== %s\n' "$1"; }

# Installs the Debian packages that are missing.
need_packages() {
    local package missing=() sudo=()
    for package in "$@"; do
        [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

need_r() { need_packages r-base-core make; }

need_julia() {
    command -v julia >/dev/null && return
    if [ ! -x "$tools/julia/bin/julia" ]; then
        command -v micromamba >/dev/null || { echo "Put julia or micromamba on the PATH" >&2 && return 1; }
        micromamba create --quiet --yes --prefix "$tools/julia" --channel conda-forge julia
    fi
    # Only Julia itself: the environment also has its own git, curl and more.
    mkdir -p "$tools/bin"
    ln -sf "$tools/julia/bin/julia" "$tools/bin/julia"
    export PATH="$tools/bin:$PATH"
}

# A depot that needs no network. Without a registry, Pkg would try to download one.
use_julia_depot() {
    mkdir -p "$1/registries/Empty"
    printf 'name = "Empty"\nuuid = "00000000-0000-4000-8000-000000000000"\n[packages]\n' \
        >"$1/registries/Empty/Registry.toml"
    export JULIA_DEPOT_PATH="$1:" JULIA_PKG_SERVER='' JULIA_PKG_OFFLINE=true
}

# Makes the folder $scratch, which is removed on exit. R and Julia install packages there.
use_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir "$scratch/r-library"
    export R_LIBS="$scratch/r-library"
    use_julia_depot "$scratch/depot"
}
