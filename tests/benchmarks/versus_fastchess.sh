#!/usr/bin/env bash
# Usage: tests/benchmarks/versus_fastchess.sh FASTCHESS [GAMES [ROUNDS]]
# Prints the processor time that each runner itself takes for a ply, between two Stockfishes at 100
# nodes, from one book, with one game a core and every game saved. Rounds alternate.
set -euo pipefail
fastchess=$(readlink -f "${1:?usage: $0 FASTCHESS [GAMES [ROUNDS]]}")
games=${2:-1000}
rounds=${3:-3}
root=$(readlink -f "$(dirname "$0")/../..")
spar=$root/build/spar
stockfish=$(PATH=$PATH:/usr/games command -v stockfish)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/scripts/build" release spar
cd "$work"

# Each of these games ends after the one move that follows its random plies.
echo "{game: chess, rules: {max_plies: 7}, players: [{}, {}], match: {games: $games}}" >book.yaml
"$spar" match book.yaml --db book.db >/dev/null 2>&1
"$spar" export 1 --db book.db --format positions | cut -d' ' -f1-6 | uniq >book.epd

# Usage: own_ticks COMMAND...
# The command's parent never reaps it, so its own time can be read after its end, without that of
# its engines.
own_ticks() {
  rm -f id
  ("$@" >log 2>&1 & echo $! >id && exec sleep 86400) >/dev/null &
  local parent=$! fields=()
  until [[ -s id ]] && read -ra fields <"/proc/$(<id)/stat" && [[ ${fields[2]} == Z ]]; do
    sleep 0.2
  done
  kill "$parent"
  echo $((fields[13] + fields[14]))
}

# Usage: record RUNNER TICKS
# Both runners give each move that an engine chose a comment that ends with its time.
record() {
  local plies
  plies=$(grep -oE '[0-9]s[},]' games.pgn | wc -l) || { cat log >&2 && exit 1; }
  echo "$(($2 * 1000000000 / $(getconf CLK_TCK) / plies)) $plies" >>"$1"
  rm games.pgn
}

for ((round = 0; round < rounds; ++round)); do
  ticks=$(own_ticks "$fastchess" -engine "cmd=$stockfish" name=new -engine "cmd=$stockfish" name=old \
    -each nodes=100 -openings file=book.epd format=epd -rounds $((games / 2)) -repeat \
    -concurrency "$(nproc)" -pgnout file=games.pgn)
  record fastchess "$ticks"

  ticks=$(own_ticks "$spar" match "$stockfish" "$stockfish" --nodes 100 --book book.epd \
    --games "$games" --fresh)
  "$spar" export latest --format pgn >games.pgn
  record spar "$ticks"
done

for runner in fastchess spar; do
  echo "$runner $(sort -n "$runner" | sed -n "$(((rounds + 1) / 2))p")"
done | awk '{ printf "%-10s %7.1f us a ply, over %d plies\n", $1, $2 / 1000, $3; took[NR] = $2 }
  END { printf "%-10s %7.2f\n", "ratio", took[2] / took[1] }'
