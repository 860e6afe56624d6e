#!/usr/bin/env bash
# Usage: tests/releases/record.sh RELEASE
# Plays the configs in that folder into its spar.db with build/spar, and notes what is seen there.
set -euo pipefail
if [[ $(hostname) != host ]]; then
  # Workers are named for their machine.
  exec unshare --uts --map-root-user bash -c 'hostname host && exec "$@"' - "$0" "$@"
fi
here=$(readlink -f "$(dirname "$0")")
PATH=$here/../../build:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$here/$1/." "$work"
cd "$work"
rm -f spar.db
export XDG_CACHE_HOME=$work/cache

await_address() { until [[ -s address ]]; do sleep 0.05; done; }

# Usage: cut_short TABLE RUN COMMAND...   Ends it once the run has a row there.
cut_short() {
  "${@:3}" &
  until (($(sqlite3 spar.db "SELECT count(*) FROM $1 WHERE run = $2") > 0)); do sleep 0.02; done
  kill $!
  wait || true
}

for kind in match tune openings; do spar $kind $kind.yaml; done
spar match external.yaml --engines engines.yaml

spar tune fitted.yaml --cores 0 --address-file address &
await_address
! "$here/../../build/tests/wrong_worker" "$(<address)" results || exit
spar worker --address-file address
wait
rm -f address

git init --quiet mine
cat >mine/engine <<'END'
#!/bin/sh
if [ "$1" = bench ]; then echo 1234 nodes; else exec spar engine loa; fi
END
git -C mine add engine
git -C mine -c user.name=spar -c user.email=spar@localhost commit --quiet --message Begin

cut_short games 6 spar match unfinished-match.yaml --cores 1
cut_short steps 7 spar tune unfinished-tune.yaml --cores 1
cut_short games 8 spar openings unfinished-openings.yaml --cores 1
echo 'team: sesame' >tokens
(
  await_address
  export SPAR_TOKEN=sesame
  spar submit built.yaml --set "players.new.commit='$(git -C mine rev-parse HEAD)'" --address-file address --wait
  spar submit unfinished-match.yaml --set name=submitted --set seed=2 --address-file address
) &
cut_short games 10 spar serve --listen 127.0.0.1:0 --address-file address --cores 1 --engines engines.yaml \
  --token-file tokens

! spar match failed.yaml --cores 1 || exit
cut_short games 12 spar selfplay unfinished-selfplay.yaml --cores 1
for config in {match,tune,openings,selfplay}-*.yaml; do spar "${config%%-*}" "$config"; done
spar openings --run match --keep kept

spar status --json | jq --exit-status '[.runs[] | select(.finished | not).run] == [6, 7, 8, 10, 11, 12]'
for table in $(sqlite3 spar.db .tables); do
  (($(sqlite3 spar.db "SELECT count(*) FROM $table") > 0)) || { echo "$table is empty" >&2 && exit 1; }
done
install --mode 644 spar.db "$here/$1"
"$here/observe.sh" interface fresh | jq --compact-output . >"$here/$1/interface.json"
"$here/observe.sh" stored served | jq --compact-output . >"$here/$1/stored.json"
