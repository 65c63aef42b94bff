#!/bin/sh
# `./dev setup` on a machine with no conda tool, against a stand-in for micromamba's releases.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() { echo "failed: $*" >&2 && cat "$work/log" >&2 && exit 1; }

mkdir "$work/bin" "$work/releases"
for tool in sh dirname uname mkdir rm mv chmod cut cat sha256sum curl python3 sleep flock perl; do
  if path=$(PATH=/usr/bin:/bin command -v "$tool"); then ln -s "$path" "$work/bin/"; fi
done

# It notes how it was called, and makes the folder that it is asked for.
cat >"$work/stand-in" <<END
#!/bin/sh
echo "\${0##*/} \$*" >>"$work/calls"
[ ! -e "$work/broken" ] || exit 1
while [ "\$1" != --prefix ]; do shift; done
mkdir -p "\$2"
: >"\$2/first"
while [ -e "$work/slow" ]; do sleep 0.05; done
END
chmod +x "$work/stand-in"
for platform in linux-64 linux-aarch64; do
  cp "$work/stand-in" "$work/releases/micromamba-$platform"
  sha256sum <"$work/stand-in" | cut -c 1-64 >"$work/releases/micromamba-$platform.sha256"
done

run_setup() {
  env -i PATH="$work/bin" HOME="$work/$1" ALLUVIUM_MICROMAMBA_URL="file://$work/${2:-releases}" \
    "$root/dev" setup >"$work/log" 2>&1
}

setup() {
  : >"$work/calls"
  run_setup "$@"
}

setup "a home" || fail "it downloads micromamba"
grep -q "^micromamba create .*--file $root/environment.yml" "$work/calls" || fail "it uses the file"
setup "a home" nowhere || fail "the second time needs no download"
[ ! -s "$work/calls" ] || fail "the second time creates nothing"

! setup offline nowhere || fail "a failed download is an error"
grep -q "install micromamba" "$work/log" || fail "a failed download says what to do"

: >"$work/broken"
! setup interrupted || fail "a failed install is an error"
rm "$work/broken"
setup interrupted || fail "a failed install can be tried again"
[ -s "$work/calls" ] || fail "a failed install is not taken for a whole one"

# The second starts while the first is half way through, with each of the two ways to lock.
for locker in flock perl; do
  : >"$work/slow"
  : >"$work/calls"
  run_setup "$locker" &
  first=$!
  until [ -s "$work/calls" ]; do sleep 0.05; done
  run_setup "$locker" &
  second=$!
  until grep -q -- "->.*:$(stat -c %i "$work/$locker/.cache/alluvium/envs.lock") " /proc/locks ||
    [ "$(wc -l <"$work/calls")" -gt 1 ]; do sleep 0.05; done
  rm "$work/slow"
  wait "$first" || fail "the first of two runs succeeds"
  wait "$second" || fail "the second of two runs succeeds"
  [ "$(wc -l <"$work/calls")" = 1 ] || fail "two runs at once create one environment"
  ls "$work/$locker"/.cache/alluvium/envs/*/first >/dev/null || fail "it is whole"
  [ "$locker" = perl ] || rm "$work/bin/flock"
done

for release in "$work"/releases/*64; do echo "# changed" >>"$release"; done
! setup corrupt || fail "a wrong checksum is an error"
[ ! -s "$work/calls" ] || fail "a download with a wrong checksum is never run"

for tool in conda mamba; do
  cp "$work/stand-in" "$work/bin/$tool"
  setup "$tool" nowhere || fail "it finds $tool"
  grep -q "^$tool env create" "$work/calls" || fail "it calls $tool"
done
