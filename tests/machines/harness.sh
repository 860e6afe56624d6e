# shellcheck shell=bash
# Sourced by the tests here, which take the spar binary as their argument. It moves the test into
# network and mount namespaces of its own, and into a temporary folder.
set -euo pipefail

if [[ -z ${SPAR_IN_NAMESPACE:-} ]]; then
  apart=(unshare --net --mount)
  ((EUID == 0)) || apart+=(--map-root-user)
  if ! "${apart[@]}" true; then
    echo "This test needs namespaces." >&2
    [[ ${CI:-} == true ]] && exit 1 || exit 77
  fi
  SPAR_IN_NAMESPACE=1 exec "${apart[@]}" "$0" "$@"
fi

PATH=$PATH:/usr/sbin:/sbin
spar=$(readlink -f "${SPAR_UNDER_TEST:-${1:-$(dirname "$0")/../../build/spar}}")
# shellcheck disable=SC2034
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
cd "$work"
ip link set lo up
unset SPAR_TOKEN SPAR_WORKER_TOKEN

started=()
clean_up() {
  local status=$?
  ! declare -F before_clean_up >/dev/null || before_clean_up || true
  ((${#started[@]} == 0)) || kill -KILL "${started[@]}" 2>/dev/null || true
  wait 2>/dev/null || true
  ((status == 0)) || find "$work" -name '*.log' -exec tail -v -n 30 {} +
  cd /
  rm -rf "$work"
}
trap clean_up EXIT

# Usage: start NAME COMMAND...   It logs to NAME.log, prints to NAME.out, and is killed at the end.
start() {
  "${@:2}" >"$1.out" 2>"$1.log" &
  started+=($!)
}

fail() { echo "FAILED: $*" >&2 && exit 1; }

# Usage: await COMMAND...   Gives up after a time that only a hang takes.
await() {
  local deadline=$((SECONDS + ${SPAR_PATIENCE:-200}))
  until "$@" >"$work/awaited.log" 2>&1; do
    ((SECONDS < deadline)) || fail "gave up waiting for: $*"
    sleep 0.05
  done
}

# Usage: games_in STORE
games_in() { "$spar" status 1 --json --db "$1" | jq .games; }
# Usage: has_games STORE GAMES
has_games() { games_in "$1" | jq --exit-status ". >= $2"; }

# Usage: check_digest STORE KIND CONFIG   Its run must be the one that a single core plays.
check_digest() {
  local calm
  calm=$("$spar" "$2" "$3" --cores 1 --db calm.db --json 2>calm.log | jq -r .digest)
  "$spar" status 1 --json --db "$1" | jq --exit-status --arg calm "$calm" \
    '.finished and .digest == $calm' >/dev/null || fail "the digest is not $calm"
}
