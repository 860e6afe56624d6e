#!/usr/bin/env bash
# Usage: tests/benchmarks/real_tuning.sh [methods|relay|external|chess]...
# Tunes real games under five seeds, and prints the tables of docs/figures.md.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/scripts/build" release spar
cp "$root/build/spar" "$work"
cd "$work"

seeds=(1 2 3 4 5)
game='game: loa, limit: {nodes: 400}'

# Usage: run KIND KEYS [OPTION...]
run() {
  echo "{$game, seed: $seed, $2}" >run.yaml
  rm -f spar.db*
  ./spar "$1" run.yaml --json "${@:3}" 2>log || { cat log >&2 && exit 1; }
}

# Usage: tune NAME PLAYER KEYS
tune() {
  run tune "players: [$2], tune: {check_games: 0, $3}" --output "$1-$seed.yaml" >/dev/null
}

# Usage: versus LABEL PLAYER PLAYER GAMES. In the players, SEED stands for the seed.
versus() {
  for seed in "${seeds[@]}"; do
    run match "players: [${2//SEED/$seed}, ${3//SEED/$seed}], match: {games: $4}" |
      sed -E 's/"ratings".*//; s/.*"elo":([-0-9.e]+).*/\1/'
    echo
  done | awk -v label="$1" 'NF { each = each sprintf(" %+.0f", $1); sum += $1; squares += $1 * $1; n++ }
    END { error = sqrt((squares - sum * sum / n) / (n - 1) / n)
          printf "| %s | %+.0f ± %.0f |%s |\n", label, sum / n, 2.776 * error, each }'
}

heading() { printf '\n| %s | Elo | By seed |\n|---|---|---|\n' "$1"; }

methods() {
  for seed in "${seeds[@]}"; do
    for games in 250 1000 8000; do tune "auto$games" '{weights: plain}' "games: $games"; done
    for games in 16000 64000; do
      tune "spsa$games" '{weights: plain}' "games: $games, method: spsa"
    done
    tune adaptive16000 '{weights: plain}' 'games: 16000, method: adaptive'
  done
  heading 'From plain'
  versus 'auto 250 against plain' '{weights: auto250-SEED.yaml}' '{weights: plain}' 2000
  for name in auto250 auto1000 adaptive16000 spsa16000 spsa64000; do
    versus "${name//[0-9]/} ${name//[a-z]/} against auto 8000" "{weights: $name-SEED.yaml}" \
      '{weights: auto8000-SEED.yaml}' 4000
  done
  versus 'auto 1000 against spsa 64000' '{weights: auto1000-SEED.yaml}' \
    '{weights: spsa64000-SEED.yaml}' 4000
}

relay() {
  for seed in "${seeds[@]}"; do
    tune auto '{weights: plain}' 'games: 160000'
    tune regression '{weights: plain}' 'games: 160000, method: regression'
    tune search '{weights: tuned}' 'games: 10000, only: search_*'
  done
  heading 'Beyond regression'
  versus 'auto 160000 against regression 160000' '{weights: auto-SEED.yaml}' \
    '{weights: regression-SEED.yaml}' 10000
  versus 'search constants, 10000, against tuned' '{weights: search-SEED.yaml}' '{}' 4000
}

external() {
  local engine='command: ./spar, args: [engine, loa]'
  cat >parameters.csv <<'END'
central, -200, -300, 400
quads, -200, -300, 300
groups, 150, -300, 300
square_d4, -100, -300, 600
reach, -10, -50, 100
wall_front, -100, -200, 300
tempo, -200, -400, 600
search_quiescence_plies, 0, 0, 8
END
  cut -d, -f1,2 parameters.csv >mistuned.csv
  for seed in "${seeds[@]}"; do
    for method in adaptive spsa; do
      tune "$method" "{$engine}" "games: 10000, method: $method, parameters: parameters.csv"
    done
  done
  heading 'Against spar engine as it ships'
  versus mistuned "{$engine, options: mistuned.csv}" "{$engine}" 2000
  for method in adaptive spsa; do
    versus "$method 10000" "{$engine, options: $method-SEED.yaml}" "{$engine}" 2000
  done
}

chess() {
  local game='game: chess, limit: {nodes: 500}' pieces=(pawn knight bishop rook queen) equal=''
  for piece in "${pieces[@]}"; do equal+="$piece: 300, "; done
  printf '\n| Seed |%s\n|---|---|---|---|---|---|\n' "$(printf ' %s |' "${pieces[@]}")"
  for seed in "${seeds[@]}"; do
    tune chess "{weights: {$equal}}" "games: 1000, only: [$(printf '%s, ' "${pieces[@]}")]"
    for piece in "${pieces[@]}"; do sed -n "s/^$piece://p" "chess-$seed.yaml"; done |
      awk -v seed="$seed" '{ row = row " " $1 " |" } END { print "| " seed " |" row }'
  done
}

(($# > 0)) || set -- methods relay external chess
for part; do
  case $part in
    methods | relay | external | chess) "$part" ;;
    *) echo "unknown part '$part'" >&2 && exit 2 ;;
  esac
done
