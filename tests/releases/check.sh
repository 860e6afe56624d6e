#!/usr/bin/env bash
# Usage: tests/releases/check.sh SPAR RELEASE
# Holds a spar to the store, configs and interface of a release; see docs/architecture.md.
set -euo pipefail
here=$(readlink -f "$(dirname "$0")")
PATH=$(dirname "$(readlink -f "$1")"):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$here/$2/." "$work"
cd "$work"
cp spar.db released.db

fail() { echo "FAILED: $*" >&2 && exit 1; }

# Fields may be added, and a run may become outdated. Nothing else may differ.
check_whole() {
  "$here/observe.sh" >now.json
  jq --null-input --raw-output --slurpfile was observed.json --slurpfile now now.json '
    $was[0] | paths(type != "object" and type != "array") as $path |
    select($path[-1] != "outdated" and $path[-1] != "engine_signature") |
    getpath($path) as $value | ($now[0] | try getpath($path) catch "missing") |
    select(. != $value) | "\($path | join(".")): \($value) is now \(.)"' >differences
  [[ ! -s differences ]] || fail "$(head -n 20 differences)"
  for run in $(spar status --json | jq '.runs[].run'); do
    spar report "$run" | grep -c "runs/$run/games" >/dev/null || fail "run $run has no report"
  done
}
check_whole

# Every config is still taken, and an unfinished run goes on to the games that it would have had.
for kind in match tune openings; do
  spar $kind $kind.yaml --db other.db >/dev/null 2>log || fail "$kind.yaml: $(<log)"
  [[ $(spar status "unfinished-$kind" --json | jq .outdated) == null ]] || continue
  stored=$(spar status "unfinished-$kind" --json | jq .games)
  spar $kind "unfinished-$kind.yaml" --json >resumed.json 2>log || fail "$(<log)"
  jq --exit-status ".resumed_games >= $stored" resumed.json >/dev/null || fail "the $kind did not resume"
  [[ $(jq .digest resumed.json) == $(spar $kind "unfinished-$kind.yaml" --json --db other.db 2>log | jq .digest) ]] ||
    fail "the $kind ended with other games"
done
spar match external.yaml --engines engines.yaml --db other.db >/dev/null 2>log || fail "$(<log)"

# As if the engine had changed since.
cp released.db spar.db
sqlite3 spar.db "UPDATE runs SET identity = id, config = json_set(config, '$.engine_signature', 'feed')"
check_whole
for kind in match tune openings; do
  spar status "unfinished-$kind" | tr '\n' ' ' | grep -c 'cannot go on: .* signature feed' >/dev/null ||
    fail "the outdated $kind does not say why"
done
spar match unfinished-match.yaml >/dev/null 2>log
grep -q 'changed since run .*engine_signature' log || fail "the same command does not say what changed"

spar serve --listen 127.0.0.1:0 --address-file address 2>serve.log &
trap 'kill $!; wait; rm -rf "$work"' EXIT
until [[ -s address ]]; do kill -0 $! && sleep 0.05; done
! spar resume submitted --address-file address 2>log || fail "an outdated run was resumed"
grep -q 'is outdated: .* signature feed' log || fail "the refusal does not say why: $(<log)"
