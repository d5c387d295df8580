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
