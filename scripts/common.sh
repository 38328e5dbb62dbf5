# shellcheck shell=bash
# Sourced by every script. It stops the script at the first error, and moves to the project's root.
# Progress goes to standard error, so that the command's own output can be piped.

set -euo pipefail

# shellcheck disable=SC2034
caller=$PWD
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root"

say() { printf '== %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# Prints the comment that opens a script.
print_usage() { sed -n '1d; /^#/!q; s/^# \{0,1\}//p' "$1"; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}

# Sets $scratch to a new folder outside the checkout, which goes when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}
