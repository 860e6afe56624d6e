#!/usr/bin/env bash
# Usage: tests/benchmarks/versus_polyglot.sh GAMES.pgn [FOLDER]
# Times a table of 20 plies beside `polyglot make-book`, and compares their books. With a FOLDER, it
# plays a million games from that file's openings there, keeps their table of 30 plies, and times
# the steps of the explorer.
set -euo pipefail
games=$(readlink -f "${1:?usage: $0 GAMES.pgn [FOLDER]}")
root=$(readlink -f "$(dirname "$0")/../..")
"$root/scripts/setup" --test
"$root/scripts/build" release spar
spar=$root/build/spar
folder=${2:+$(readlink -f "$2")}
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT
cd "$work"

# Usage: measure NAME COMMAND...
measure() {
  /usr/bin/time --output time --format "$1: %e s, %M KB" "${@:2}" >out 2>&1
  cat time
}
for _ in 1 2 3; do
  measure polyglot /usr/games/polyglot make-book -pgn "$games" -bin theirs.bin -max-ply 20
  for cores in "$(nproc)" 1; do
    measure "spar on $cores" "$spar" openings --game chess --records "$games" --plies 20 --cores "$cores"
  done
done

# They differ on games without a result or with a false one, so both get the games as spar read them.
"$spar" openings --game chess --records "$games" --plies 12 --min-games 1 --keep all >/dev/null 2>&1
"$spar" export all --format pgn >read.pgn
/usr/games/polyglot make-book -pgn read.pgn -bin theirs.bin -max-ply 12 -min-game 1 >/dev/null
"$spar" export all --format polyglot >ours.bin
moves() { od --address-radix=n --format=x1 --width=16 "$1" | cut -c -30 | sort; }
echo "$(comm -3 <(moves ours.bin) <(moves theirs.bin) | wc -l) keys and moves are in only one of the books"
[[ -n $folder ]] || exit 0

ln -sf "$games" "$folder/people.pgn"
echo "{game: chess, limit: {depth: 1}, rules: {max_plies: 80}, selfplay: {games: 1e6},
       start_from: {book: people.pgn, book_plies: 24, random_plies: 2}}" >"$folder/million.yaml"
"$spar" selfplay "$folder/million.yaml" --db "$folder/million.db" >/dev/null
"$spar" export latest --db "$folder/million.db" --format pgn | zstd >million.pgn.zst
measure "a million games" "$spar" openings --game chess --records million.pgn.zst --plies 30 --keep million
grep -E '^  (Lines|Pruned)' out

"$spar" dashboard --web 127.0.0.1:0 2>log &
until url=$(grep -o 'http://.*/' log); do sleep 0.05; done
RANDOM=1
line=
for ((step = 0; step < 500; ++step)); do
  curl --silent --get --data-urlencode "line=$line" --output position.json --write-out '%{time_total}\n' \
    "${url}api/runs/million/openings"
  line=$(jq --raw-output "[.branches[].next | values][:3] | .[$RANDOM % ([length, 1] | max)] // \"\"" position.json)
done | sort --numeric-sort | awk '{ ms[NR] = 1000 * $1 } END { printf "a step: %.1f ms, at most %.1f\n", ms[NR / 2], ms[NR] }'
