# shellcheck shell=sh
# What the tests need from the system, because conda-forge does not have it. Sourced by ./dev.

# Installs Debian packages if that takes no password, and otherwise fails.
install_packages() {
  have apt-get || return 1
  if [ "$(id -u)" = 0 ]; then
    as_root='env'
  elif have sudo && sudo -n true 2>/dev/null; then
    as_root='sudo -n env'
  else
    return 1
  fi
  say "installing $*"
  $as_root apt-get update -qq >&2 &&
    $as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

# The window tests report a skip without these, so their absence is no error here.
want_system_packages() {
  set --
  have Xvfb || set -- "$@" xvfb
  have xdotool || set -- "$@" xdotool
  have weston || set -- "$@" weston
  have chromium || have chromium-browser || have google-chrome || set -- "$@" chromium
  [ $# -eq 0 ] || install_packages "$@" ||
    say "the window tests will be skipped; to run them, install these packages: $*"
}

# need_system_packages COMMAND:PACKAGE...   A path may stand for the command.
need_system_packages() {
  missing=''
  for pair; do
    have "${pair%:*}" || [ -e "${pair%:*}" ] || missing="$missing ${pair#*:}"
  done
  # shellcheck disable=SC2086 # Several words.
  [ -z "$missing" ] || install_packages $missing || die "install these packages, and try again:$missing"
}
