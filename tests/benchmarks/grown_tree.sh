#!/usr/bin/env bash
# Usage: tests/benchmarks/grown_tree.sh STORE NODES [GAMES [RECORDS]]
# Grows a tree of Lines of Action in STORE, and measures what it is worth to an engine that follows
# it. With RECORDS, a file of JSON lines, it also counts the plies for which each game stays in it.
set -euo pipefail
store=${1:?usage: $0 STORE NODES [GAMES [RECORDS]]}
nodes=${2:?give the nodes a move}
root=$(readlink -f "$(dirname "$0")/../..")
"$root/scripts/build" release spar tree_following

"$root/build/spar" openings "$root/configs/loa-grown-openings.yaml" --db "$store" \
  --set "limit.nodes=$nodes" --set "openings.games=${3:-100000}"
"$root/build/tests/tree_following" "$store" latest "$nodes" $((2000000 / nodes))
[[ -n ${4:-} ]] || exit 0

log=$(mktemp)
"$root/build/spar" dashboard --db "$store" --web 127.0.0.1:0 2>"$log" &
trap 'kill $!; wait; rm "$log"' EXIT
until url=$(grep -o 'http://.*/' "$log"); do sleep 0.05; done
"$root/build/spar" replay loa "$4" --rule repetitions=3 --json | jq --raw-output '.moves | join(" ")' | while read -ra moves; do
  plies=0
  while curl --silent --get --data-urlencode "line=${moves[*]:0:plies+1}" "${url}api/runs/latest/openings" |
    jq --exit-status '.last != null' >/dev/null; do ((++plies)); done
  echo "$plies plies: ${moves[*]:0:plies}"
done
