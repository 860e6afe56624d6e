#!/usr/bin/env bash
# Usage: tests/benchmarks/guided_openings.sh [GAME...]
# How many of a game's usual random openings are lopsided, blind and under random_among. The judge is
# the built-in engine, or for the name `stockfish`, that program in chess.
set -euo pipefail
spar=${SPAR:-$(readlink -f "$(dirname "$0")/../../build/spar")}
openings=${OPENINGS:-300}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Usage: measure GAME JUDGE LIMIT START_FROM
# Games are drawn after a move each, and the first score of a pair is its opening's.
measure() {
  cat >run.yaml <<END
game: $1
start_from: {$4}
players: [{name: judge, $2, limit: {$3}}, {name: other, limit: {nodes: 1}}]
adjudicate: {draw: {score: 32000, moves: 1, after_plies: 0}}
match: {games: $((2 * openings))}
END
  distinct=$("$spar" match run.yaml --json 2>log | jq '.matches[0].distinct_openings')
  "$spar" export latest --format jsonl | jq --slurp --raw-output --arg distinct "$distinct" '
    map(select(.first == "judge") | .scores[0] // 32000 | fabs) |
    "\(100 * (map(select(. > 200)) | length) / length | round)% | \(sort[length / 2]) | \($distinct)"'
}

if (($# == 0)); then
  mapfile -t games < <("$spar" games --json | jq --raw-output '.games[].name')
  set -- stockfish "${games[@]}"
fi
echo '| Game | Blind: beyond 200 | median | distinct | Among 4: beyond 200 | median | distinct |'
for name in "$@"; do
  setting=("$name" "weights: tuned" "nodes: 20000")
  [[ $name != stockfish ]] || setting=(chess "command: stockfish" "depth: 10")
  echo "| $name | $(measure "${setting[@]}" "") | $(measure "${setting[@]}" "random_among: 4") |"
done
