#!/usr/bin/env bash
# Usage: tests/benchmarks/load.sh [WORKERS [GAMES_A_SECOND]]
# One `spar serve`, with a token and its usual audits, against simulated workers on loopback that offer
# so many games. After a warm-up it measures for 30 seconds. Then it kills the coordinator, and counts
# what the store holds. The store is in build/, so as to be on a real disk.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
workers=${1:-2000}
offered=${2:-60000}
"$root/scripts/setup" --test
"$root/scripts/build" release spar
"$root/scripts/build" release load
work=$(mktemp -d "$root/build/load.XXXXXX")
started=()
trap 'kill -KILL "${started[@]}" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
ulimit -n "$(ulimit -Hn)"
export SPAR_TOKEN=load

"$root/build/tests/load" book 40000 >book.pgn
echo '{game: loa, limit: {depth: 1}, start_from: {book: book.pgn}, match: {games: 1000000000},
  players: [{name: a}, {name: b, weights: plain}]}' >match.yaml
"$root/build/spar" serve --listen 127.0.0.1:0 --web 127.0.0.1:0 --address-file address 2>log &
coordinator=$!
started+=($!)
until grep -qs 'can join' log; do sleep 0.1; done
"$root/build/spar" submit match.yaml --address-file address >/dev/null 2>&1
"$root/build/tests/load" "$(cat address)" match.yaml "$workers" "$offered" 50 >fleet &
fleet=$!
started+=($!)
until grep -qs started fleet; do kill -0 "$fleet" && sleep 0.1; done

# The time, the coordinator's ticks of processor time, and its counts.
sample() {
  curl --noproxy '*' --silent --header @<(echo "Authorization: Bearer $SPAR_TOKEN") \
    "$(sed -n 's/metrics are at //p' log)" |
    awk -v now="$(date +%s.%N)" -v ticks="$(awk '{ print $14 + $15 }' "/proc/$coordinator/stat")" \
      '{ m[$1] = $2 } END { print now, ticks, m["spar_games_total"], m["spar_reports_total"],
                            m["spar_commits_total"], m["spar_workers"], m["spar_barred_workers_total"] }'
}
sleep 15
before=$(sample)
sleep 30
after=$(sample)
wait "$fleet"
last=$(sample)
peak=$(awk '/VmHWM/ { print $2 }' "/proc/$coordinator/status")
kill -KILL "$coordinator"
wait "$coordinator" 2>/dev/null || true

awk -v peak="$peak" -v hertz="$(getconf CLK_TCK)" '{ t = $8 - $1
  printf "%d workers, %d barred: %.0f games, %.0f reports and %.0f commits a second\n",
    $13, $14, ($10 - $3) / t, ($11 - $4) / t, ($12 - $5) / t
  printf "the coordinator used %.2f cores, and at most %.0f MB\n", ($9 - $2) / hertz / t, peak * 1.024 / 1000
}' <<<"$before $after"
tail -n 1 fleet
echo "$(cut -d' ' -f3 <<<"$last") games were committed, and after kill -9 the store holds" \
  "$(sqlite3 spar.db 'SELECT count(*) FROM games')"
