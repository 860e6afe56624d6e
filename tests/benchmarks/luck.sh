#!/usr/bin/env bash
# Usage: tests/benchmarks/luck.sh [worth|sprts]...
# Prints the tables on luck adjustment of docs/figures.md. GAMES names other dice games.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/scripts/build" release spar luck_trials
cd "$work"
TIMEFORMAT='%U %S'

# Usage: match GAME NODES NODES SEED KEYS   Prints its pairing, with its processor time as `seconds`.
match() {
  echo "{game: $1, seed: $4, players: [{limit: {nodes: $2}}, {limit: {nodes: $3}}], match: {$5}}" >run.yaml
  rm -f spar.db*
  { time "$root/build/spar" match run.yaml --cores 1 --json >run.json 2>log; } 2>ticks
  jq --slurpfile ticks ticks '.matches[0] + {seconds: ($ticks | add)}' run.json
}

worth() {
  printf '\n| Game | Elo as played | Adjusted | A game is worth | Time a game |\n|---|---|---|---|---|\n'
  for game in ${GAMES:-pillar-dice-6 pillar-dice shatranj-dice citadel}; do
    for keys in 'games: 2000' 'games: 2000, luck: false'; do match "$game" 2000 1000 1 "$keys"; done |
      jq --slurp --raw-output '.[1].seconds as $raw | .[0] |
        [.raw_elo, .raw_elo95, .elo, .elo95, .luck.worth, .seconds / $raw] | @tsv' |
      xargs printf "| \`$game\` | %+.1f ± %.1f | %+.1f ± %.1f | %.2f | %.2f |\n"
  done
}

sprts() {
  printf '\n| Game | Intervals that miss | Errors under H0, H1 | Games, as played | Adjusted | Processor time |\n'
  printf '|---|---|---|---|---|---|\n'
  for game in ${GAMES:-pillar-dice-6 pillar-dice}; do
    raw=$(match "$game" 5000 4000 1 'games: 600, luck: false' | jq .seconds)
    judged=$(match "$game" 5000 4000 1 'games: 600' | jq .seconds)
    match "$game" 5000 4000 1 'games: 3000' >/dev/null
    "$root/build/spar" export 1 --format jsonl |
      jq --slurp --raw-output 'def points: {"1-0": 2, "0-1": 0}[.result] // 1; _nwise(2) |
        "\((.[0] | points) + 2 - (.[1] | points)) \(((.[0].luck // 0) - (.[1].luck // 0)) / 2)"' |
      "$root/build/tests/luck_trials" |
      awk -v game="$game" -v cost="$judged" -v raw="$raw" \
        '{ printf "| `%s` | %d | %d, %d | %d | %d | %.2f |\n", game, $1, $2, $3, $5, $4, $4 / $5 * cost / raw }'
  done
}

(($# > 0)) || set -- worth sprts
for part; do
  case $part in
    worth | sprts) "$part" ;;
    *) echo "unknown part '$part'" >&2 && exit 2 ;;
  esac
done
