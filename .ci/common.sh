# What the checks that are run by hand share. Each has a folder in the user's cache, so a second run starts sooner.
set -euo pipefail
cd "$(dirname "$0")/.."
unset PYTHONPATH
work=${XDG_CACHE_HOME:-$HOME/.cache}/wcdb-ci/$(basename "$0")
mkdir -p "$work"

install_from_debian() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# install_from_conda_forge FOLDER PACKAGE [OPTION...]
install_from_conda_forge() {
    [ -d "$1/conda-meta" ] && return
    command -v micromamba >/dev/null || { echo "Install micromamba first: Debian has no $2." >&2; exit 2; }
    micromamba create --yes --channel conda-forge --prefix "$@" >/dev/null
}

# This sets $wheel. It builds from a copy, as setuptools would pack whatever an earlier build left in build/.
build_wheel() {
    rm -rf "$work/source"
    mkdir "$work/source"
    cp -r pyproject.toml README.md migrations wordchain_db "$work/source"
    uv build --quiet --wheel "$work/source"
    wheel=$(echo "$work"/source/dist/*.whl)
}

[ -x "$work/venv/bin/uv" ] || { python3 -m venv "$work/venv" && "$work/venv/bin/pip" install -q uv; }
. "$work/venv/bin/activate"
