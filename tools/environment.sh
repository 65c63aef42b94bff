# shellcheck shell=sh
# Creates and enters the conda-forge environment of environment.yml. Sourced by ./dev.
#
#   ALLUVIUM_CACHE           where environments and the compiler cache live
#   ALLUVIUM_MICROMAMBA_URL  where to get micromamba from, if no conda tool is installed

cache=${ALLUVIUM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/alluvium}
micromamba_url=${ALLUVIUM_MICROMAMBA_URL:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}

say() { printf 'dev: %s\n' "$*" >&2; }
die() { say "$@" && exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

download() {
  if have curl; then
    curl --fail --silent --show-error --location --retry 2 --output "$2" "$1"
  elif have wget; then
    wget --quiet --output-document "$2" "$1"
  else
    python3 -c 'import sys, urllib.request as r; r.urlretrieve(*sys.argv[1:])' "$1" "$2"
  fi
}

sha256() {
  if have sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# locked FOLDER COMMAND...   Runs it while no other ./dev is at work on that folder. The system gives
# the lock up when the command and all that it started have ended, however they end.
locked() {
  mkdir -p "${1%/*}"
  (
    shift
    # macOS has no flock(1).
    if have flock; then flock 9; else perl -e 'flock STDIN, 2 or die "flock: $!"' <&9; fi
    "$@"
  ) 9>>"$1.lock"
}

conda_platform() {
  case $(uname -s)-$(uname -m) in
    Linux-x86_64) echo linux-64 ;;
    Linux-aarch64) echo linux-aarch64 ;;
    Darwin-x86_64) echo osx-64 ;;
    Darwin-arm64) echo osx-arm64 ;;
    *) die "micromamba has no release for $(uname -sm); install conda or mamba" ;;
  esac
}

fetch_micromamba() {
  url=$micromamba_url/micromamba-$(conda_platform) || exit
  part=$cache/bin/micromamba.part
  have curl || have wget || have python3 || install_packages curl ca-certificates ||
    die "cannot download micromamba: install curl or wget, or micromamba itself"
  say "getting micromamba from $url"
  mkdir -p "$cache/bin"
  if ! download "$url" "$part" || ! download "$url.sha256" "$part.sha256"; then
    die "cannot download $url; install micromamba, mamba or conda, and try again"
  fi
  if [ "$(sha256 "$part")" != "$(cut -c 1-64 "$part.sha256")" ]; then
    rm -f "$part" "$part.sha256"
    die "the checksum of $url is wrong; try again"
  fi
  rm "$part.sha256"
  chmod +x "$part"
  mv "$part" "$cache/bin/micromamba"
}

# Sets $conda_tool.
find_conda_tool() {
  for conda_tool in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" "$cache/bin/micromamba"; do
    if [ -n "$conda_tool" ] && have "$conda_tool"; then return; fi
  done
  fetch_micromamba
}

# create_environment FILE FOLDER
create_environment() {
  file=$1
  prefix=$2
  [ ! -f "$prefix/complete" ] || return 0 # By the run that this one waited for.
  find_conda_tool
  say "creating the environment of ${file#"$root"/} in $prefix (once)"
  rm -rf "$prefix"
  mkdir -p "$cache/envs"
  case ${conda_tool##*/} in
    micromamba) set -- create --yes --quiet --root-prefix "${MAMBA_ROOT_PREFIX:-$cache/mamba}" ;;
    *) set -- env create --quiet ;;
  esac
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$conda_tool" "$@" --prefix "$prefix" --file "$file" >&2 ||
    die "$conda_tool could not create the environment"
  : >"$prefix/complete"
}

# Sets $environment to the folder for a file of the checkout. Each version of the file has its own,
# so checkouts can share the cache.
find_environment() {
  environment=$cache/envs/$(sha256 "${root:?}/$1" | cut -c 1-12)
  [ -f "$environment/complete" ] ||
    locked "$cache/envs" create_environment "$root/$1" "$environment"
}

enter_environment() {
  find_environment environment.yml
  export ALLUVIUM_ENV="$environment"
  export PATH="$ALLUVIUM_ENV/bin:$PATH"
  export CCACHE_DIR="${CCACHE_DIR:-$cache/ccache}" CCACHE_BASEDIR="$root" CCACHE_NOHASHDIR=1
}
