#!/bin/sh
# app_test.sh ARCHIVE CACHE
#
# Unpacks the Linux archive, and uses it in a sandbox that has the system's /usr and /etc and no more:
# no checkout, no environment, and no Vulkan driver.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
started=''
trap 'kill $started 2>/dev/null || :; rm -rf "$work"' EXIT
fail() { echo "failed: $*" >&2 && exit 1; }

app=$work/app
mkdir "$app" "$work/home" "$work/bin"
tar -xzf "$1" --strip-components=1 -C "$app"
ln -s "/opt/sable d'été/bin/alluvium" "$work/bin/"

if grep -rlF -e "$root" -e "$2" "$app"; then fail "no file names this machine's folders"; fi

# In place of this shell, so that a job's id is the sandbox's.
enter() {
  for folder in /bin /lib /lib64; do set -- --ro-bind-try "$folder" "$folder" "$@"; done
  for folder in /usr/share/vulkan /etc/vulkan "$root" "$cache"; do
    case $folder in /usr/* | /etc/*) [ ! -d "$folder" ] || set -- --tmpfs "$folder" "$@" ;; esac
  done
  exec bwrap --die-with-parent --clearenv --ro-bind /usr /usr --ro-bind /etc /etc --proc /proc --dev /dev \
    --tmpfs /tmp --ro-bind-try /tmp/.X11-unix /tmp/.X11-unix --ro-bind "$app" "/opt/sable d'été" \
    --ro-bind "$work/bin" /opt/bin --bind "$work/home" /home --chdir /home \
    --setenv HOME /home --setenv PATH /opt/bin:/usr/bin:/bin "$@"
}
cache=$2
inside() { (enter "$@"); }
hash_of() { "$@" --json | grep -o '"hash": *"[0-9a-f]*"'; }

if inside test -e "$root/dev" || inside test -e "$cache/envs"; then fail "the sandbox hides them"; fi
for run in 'volcano --ticks 100' 'dam-break --seconds 0.05 --backend cpu'; do
  # shellcheck disable=SC2086 # Several words.
  expected=$(hash_of "$root/build/release/bin/alluvium" run $run)
  # shellcheck disable=SC2086
  [ "$(hash_of inside alluvium run $run -o end.png -o end.alv)" = "$expected" ] || fail "run $run"
  python -c 'import sys; from PIL import Image; assert len(Image.open(sys.argv[1]).getcolors(1 << 24)) > 20' \
    "$work/home/end.png" || fail "the picture of $run shows something"
done
inside alluvium run playground --particles 2000 --seconds 0.02 --backend gpu --json | grep -q llvmpipe ||
  fail "the software GPU solves a fluid"

# What it needs from the system without a window is the C library alone.
for file in "$app/bin/alluvium" "$app"/lib/alluvium/software-gpu/libvulkan_lvp.so; do
  if ldd "$file" | grep -vE "=> $app/|lib(c|m|dl|rt|pthread)\.so|linux"; then fail "$file has its libraries"; fi
done

# ALLUVIUM_TEST_DISPLAY chooses a number; otherwise Xvfb finds a free one.
Xvfb ${ALLUVIUM_TEST_DISPLAY:+"$ALLUVIUM_TEST_DISPLAY"} -displayfd 3 -screen 0 1280x720x24 3>"$work/display" 2>/dev/null &
started=$!
eventually() {
  for _ in $(seq 120); do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.5
  done
  return 1
}
eventually test -s "$work/display" || fail "Xvfb starts"
DISPLAY=:$(cat "$work/display")
export DISPLAY
shows_a_world() {
  python -c 'import sys; from PIL import ImageGrab
shot = ImageGrab.grab()
shot.save(sys.argv[1])
assert len(shot.crop((500, 100, 900, 600)).getcolors(1 << 24)) > 200' "$root/build/package/$1.png"
}
for scene in volcano playground; do
  enter --setenv DISPLAY "$DISPLAY" alluvium "$scene" --threads 1 &
  window=$!
  started="$window $started"
  eventually xdotool search --name "^Alluvium: " || fail "the window opens on $scene"
  eventually shows_a_world "$scene" || fail "the window shows $scene"
  kill "$window"
  eventually sh -c '! xdotool search --name Alluvium' || fail "the window closes"
done

share=$app/share
desktop-file-validate "$share/applications/alluvium.desktop"
[ -s "$share/icons/hicolor/scalable/apps/$(sed -n 's/^Icon=//p' "$share/applications/alluvium.desktop").svg" ] ||
  fail "the desktop entry's icon is there"
if mandoc -T lint -W warning "$share/man/man1/alluvium.1" | grep -v 'missing date'; then fail "the man page is valid"; fi
shellcheck "$share/bash-completion/completions/alluvium"
# shellcheck disable=SC2016 # It is for fish to expand.
fish --no-config -c 'source $argv[1]; complete -C "alluvium run --backend g"' \
  "$share/fish/vendor_completions.d/alluvium.fish" | grep -q '^gpu' || fail "fish completes"
# zsh completes only at a terminal.
# shellcheck disable=SC2016
timeout 60 zsh -f -c 'zmodload zsh/zpty; zpty shell zsh -f -i
  zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -D -u; alluvium() { echo got \$*.; exit }"
  zpty -w shell $'\''alluvium ru\tvolc\t--backe\tg\t'\''
  zpty -r shell' zsh "$share/zsh/site-functions" | grep -q 'got run volcano --backend=gpu\.' || fail "zsh completes"
for name in sdl3 wgpu-native libexif mesa-lavapipe font-ttf-opensans; do
  [ -n "$(find "$share/doc/alluvium/licences/$name" -type f -size +0)" ] || fail "$name has its licence"
done
echo "package: the app runs on its own; its windows are in build/package/*.png"
