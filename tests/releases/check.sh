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

# What CHANGELOG.md says has changed since.
changed=(outdated engine_signature)
if [[ $2 == 1.0.0 ]]; then
  sed -i 's/^start:/start_from:/' ./*.yaml
  changed+=("positions 2" "positions 5") # Each run has a repeated game.
fi

fail() { echo "FAILED: $*" >&2 && exit 1; }

# Usage: check RECORDED PART...
# Fields may be added, and a run may become outdated, which fails it if it was queued. Nothing else may differ.
check() {
  "$here/observe.sh" "${@:2}" >now.json
  jq --null-input --raw-output --slurpfile was "$1" --slurpfile now now.json '
    def changes($now; $at):
      if type == "object" and ($now | type) == "object" or
         type == "array" and ($now | type) == "array" and length == ($now | length) then
        keys[] as $key |
        if $now | has($key) | not then "\($at).\($key) is gone"
        elif $key | IN($ARGS.positional[]) then empty
        elif ($key | IN("state", "failure")) and .state == "queued" and $now.outdated != null then empty
        else .[$key] | changes($now[$key]; "\($at).\($key)") end
      else select(. != $now) | "\($at): \(.) is now \($now)" end;
    $was[0] | changes($now[0]; "")' --args "${changed[@]}" >differences
  [[ ! -s differences ]] || fail "$(head -c 2000 differences)"
}
check interface.json interface fresh
check stored.json stored served
for run in $(spar status --json | jq '.runs[].run'); do
  spar report "$run" | grep -c "runs/$run/games" >/dev/null || fail "run $run has no report"
done

# A writer migrates the store, and nothing in it changes.
spar serve --listen 127.0.0.1:0 --address-file migrated 2>serve.log &
until [[ -s migrated ]]; do
  kill -0 $! || fail "$(<serve.log)"
  sleep 0.05
done
kill $! && wait $!
check stored.json stored served
cp released.db spar.db

# An unfinished run goes on to the games that it would have had. Only if its game's engine now plays
# otherwise, by its signature, may it be outdated instead, and then it says so.
mapfile -t kinds < <(basename --suffix=.yaml unfinished-*.yaml | cut -d- -f2)
for kind in "${kinds[@]}"; do
  spar status "unfinished-$kind" --json >before.json
  spar "$kind" "unfinished-$kind.yaml" --json --db other.db >anew.json 2>log || fail "$(<log)"
  signature="SELECT config ->> 'engine_signature' FROM runs WHERE name = 'unfinished-$kind'"
  if [[ $(sqlite3 released.db "$signature") != $(sqlite3 other.db "$signature") ]]; then
    [[ $(jq .outdated before.json) != null ]] || fail "the $kind does not say that it is outdated"
    continue
  fi
  [[ $(jq .outdated before.json) == null ]] || fail "the $kind is outdated without cause"
  spar "$kind" "unfinished-$kind.yaml" --json >resumed.json 2>log || fail "$(<log)"
  [[ $(jq .run resumed.json) == $(jq .run before.json) ]] || fail "the $kind's config no longer finds its run"
  (($(jq .resumed_games resumed.json) >= $(jq .games before.json))) || fail "the $kind did not resume"
  [[ $(jq .digest resumed.json) == $(jq .digest anew.json) ]] || fail "the $kind ended with other games"
done
spar tune fitted.yaml --db other.db >/dev/null 2>log || fail "$(<log)"
! spar match failed.yaml --db other.db --json >failed.json 2>log || fail "a crashing engine played on"
[[ $(jq '.failure.message | type' failed.json) == '"string"' ]] || fail "a failed run's JSON does not say why"
spar match external.yaml --engines engines.yaml --db other.db >/dev/null 2>log || fail "$(<log)"

# As if the engine had changed since.
cp released.db spar.db
sqlite3 spar.db "UPDATE runs SET identity = id, config = json_set(config, '$.engine_signature', 'feed')
                 WHERE identity != ''"
changed+=(fingerprint)
check stored.json stored served
for kind in "${kinds[@]}"; do
  spar status "unfinished-$kind" | tr '\n' ' ' | grep -c 'cannot go on: .* signature feed' >/dev/null ||
    fail "the outdated $kind does not say why"
done
sqlite3 spar.db "UPDATE runs SET summary = json_set(summary, '$.finished', json('false')),
                   config = json_set(config, '$.game', 'loa') WHERE name = 'external'"
[[ $(spar status external --json | jq -c '[.state, .outdated]') == '["stopped",null]' ]] ||
  fail "the built-in engine outdates a run of external ones"
spar match unfinished-match.yaml >/dev/null 2>log
grep -q 'changed since run .*engine_signature' log || fail "the same command does not say what changed"

spar serve --listen 127.0.0.1:0 --address-file address 2>serve.log &
trap 'kill $!; wait; rm -rf "$work"' EXIT
until [[ -s address ]]; do
  kill -0 $! || fail "$(<serve.log)"
  sleep 0.05
done
spar submit built.yaml --address-file address >/dev/null 2>log || fail "$(<log)"
! spar resume submitted --address-file address 2>log || fail "an outdated run was resumed"
grep -q 'is outdated: .* signature feed' log || fail "the refusal does not say why: $(<log)"
