#!/usr/bin/env bash
# Usage: tests/benchmarks/real_tuning.sh [methods|relay|external|probed|heedless|window|chess]...
#        tests/benchmarks/real_tuning.sh engine PROGRAM PATTERN
# Tunes real games under five seeds, and prints the tables of docs/figures.md. SEEDS names others.
# The second form is for a chess engine whose terms are the spin options that PATTERN matches.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/scripts/build" release spar mock_engine
cp "$root/build/spar" "$root/build/tests/mock_engine" "$work"
[[ ${1:-} != engine ]] || cp "$2" "$work/engine"
cd "$work"

read -ra seeds <<<"${SEEDS:-1 2 3 4 5}"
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
      jq --raw-output '.matches[0] | "\(.elo) \(.elo95)"'
  done | awk -v label="$1" '{ each = each sprintf(" %+.0f", $1); sum += $1; squares += $1 * $1; half = $2; n++ }
    END { split("12.706 4.303 3.182 2.776", student)
          if (n > 1) half = student[n > 5 ? 4 : n - 1] * sqrt((squares - sum * sum / n) / (n - 1) / n)
          printf "| %s | %+.0f ± %.0f |%s |\n", label, sum / n, half, each }'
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

# Usage: through_options NAME...   Each name is a function that tunes by probing.
through_options() {
  local game='game: loa, limit: {nodes: 1000}' keys='games: 1000, method: regression'
  for seed in "${seeds[@]}"; do
    tune built-in '{weights: plain}' "$keys"
    ./spar status 1 --json | jq --raw-output '.start_weights | to_entries[] | "\(.key), \(.value)"' >plain.csv
    for name; do "tune_$name"; done
  done
  heading 'Against the built-in regression'
  for name; do
    versus "$name 1000" "{weights: $name-SEED.yaml}" '{weights: built-in-SEED.yaml}' 2000
  done
}

probed() { through_options probed disguised; }
heedless() { through_options heedless; }

tune_probed() {
  tune probed '{command: ./spar, args: [engine, loa], options: plain.csv}' "$keys, except: 'search_*'"
}

# The mock spells each option backwards, and reports 0.3 of each score.
tune_disguised() {
  backwards , <plain.csv >nialp.csv
  tune backwards '{command: ./mock_engine, args: [loa, disguised], options: nialp.csv}' \
    "$keys, except: ['*_hcraes', 'Mock*']"
  backwards : <"backwards-$seed.yaml" >"disguised-$seed.yaml"
}

# The mock ignores searchmoves.
tune_heedless() {
  tune heedless '{command: ./mock_engine, args: [loa, heedless], options: plain.csv}' \
    "$keys, except: ['search_*', 'Mock*']"
}

# Usage: backwards SEPARATOR. It reverses the name on each line.
backwards() {
  jq --raw-input --raw-output --arg at "$1" \
    'select(startswith("#") | not) | split($at) | (.[0] | explode | reverse | implode) + $at + .[1]'
}

window() {
  for seed in "${seeds[@]}"; do
    tune usual '{weights: plain}' 'games: 24000'
    tune wide '{weights: plain}' 'games: 24000, window: 750'
  done
  heading 'Against the default'
  versus 'window 750' '{weights: wide-SEED.yaml}' '{weights: usual-SEED.yaml}' 4000
}

# Each term is moved by up to 50 either way.
engine() {
  local game='game: chess, limit: {nodes: 1000},
    adjudicate: {resign: {score: 800}, draw: {score: 10, moves: 8}}'
  local keys="games: 4000, progress_checks: 0, only: '$1'"
  with() { echo "{command: ./engine, options: [${1:-{\}}, {Hash: 2}]}"; }
  for seed in "${seeds[@]}"; do
    RANDOM=$seed
    while read -r _ _ name _ type _ usual _; do
      # shellcheck disable=SC2053
      [[ $type != spin || $name != $1 ]] || echo "$name: $((usual + RANDOM % 101 - 50))"
    done < <(printf 'uci\nquit\n' | ./engine) >"disturbed-$seed.yaml"
    for method in regression adaptive spsa; do
      TIMEFORMAT="$method, seed $seed: %0U s of user time and %0S s of system time"
      time tune "$method" "$(with "disturbed-$seed.yaml")" "$keys, method: $method"
    done
    tune own "$(with)" "$keys"
  done
  heading 'Against its own values'
  for name in disturbed regression adaptive spsa own; do
    versus "$name" "$(with "$name-SEED.yaml")" "$(with)" 4000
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

[[ ${1:-} != engine ]] || { engine "$3" && exit; }
(($# > 0)) || set -- methods relay external probed heedless window chess
for part; do
  case $part in
    methods | relay | external | probed | heedless | window | chess) "$part" ;;
    *) echo "unknown part '$part'" >&2 && exit 2 ;;
  esac
done
