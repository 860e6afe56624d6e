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

# Usage: cut_short RUN COMMAND...
cut_short() {
  "${@:2}" &
  until (($(sqlite3 spar.db "SELECT count(*) FROM games WHERE run = $1") >= 4)); do sleep 0.02; done
  kill $!
  wait || true
}

for kind in match tune openings; do spar $kind $kind.yaml; done
spar match external.yaml --engines engines.yaml
run=4
for kind in match tune openings; do cut_short $((++run)) spar $kind "unfinished-$kind.yaml" --cores 1; done
(
  until [[ -s address ]]; do sleep 0.05; done
  spar submit unfinished-match.yaml --set name=submitted --set seed=2 --address-file address
) &
cut_short 8 spar serve --listen 127.0.0.1:0 --address-file address --cores 1

! spar match failed.yaml --cores 1 || exit

spar status --json | jq --exit-status '[.runs[].finished] == [range(9) < 4]'
cp spar.db "$here/$1"
"$here/observe.sh" interface fresh | jq --compact-output . >"$here/$1/interface.json"
"$here/observe.sh" stored served | jq --compact-output . >"$here/$1/stored.json"
