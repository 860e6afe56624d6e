#!/usr/bin/env bash
# scripts/check-layers passes a layered tree, and names what is wrong with any other.
set -euo pipefail
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

check() { "$(dirname "$0")/../scripts/check-layers" "$tree" 2>&1; }
# Usage: add FILE HEADER
add() { mkdir -p "$tree/${1%/*}" && echo "#include $2" >>"$tree/$1"; }

# Usage: refuses PART..., each of which the complaint must have.
refuses() {
  if complaint=$(check); then echo "let through: $*" && exit 1; fi
  for part in "$@"; do
    [[ $complaint == *"$part"* ]] || { echo "'$part' is not in: $complaint" && exit 1; }
  done
}

# Usage: forbidden FOLDER HEADER...
forbidden() {
  for header in "${@:2}"; do
    add "$1/bad.cpp" "$header"
    refuses "$1/bad.cpp:1:#include $header" "must not include"
    rm "$tree/$1/bad.cpp"
  done
}

mkdir -p "$tree"/{worker,coordinator/{model,optimizers,runs/tune,stats}}
add cli/main.cpp '"coordinator/store/store.h"'
add coordinator/store/store.h '<SQLiteCpp/Database.h>'
add engine/games/loa/loa.h '"engine/search/search.h"'
add engine/search/search.h '"engine/search/score.h"'
add engine/search/search.h '"engine/rules/rules.h"'
check

wire=('"spar/v1/batch.pb.h"' '<grpcpp/grpcpp.h>' '<google/protobuf/message.h>')
sql=('<SQLiteCpp/Database.h>' '<sqlite3.h>')
forbidden engine/search '"worker/a.h"' '"coordinator/a.h"' '"cli/a.h"' '<yaml-cpp/yaml.h>' "${wire[@]}" "${sql[@]}"
forbidden worker '"cli/a.h"' '"coordinator/a.h"'
forbidden coordinator '"cli/a.h"' '"worker/a.h"'
forbidden coordinator/model '<nlohmann/json.hpp>' '"coordinator/json.h"' '<yaml-cpp/yaml.h>' "${wire[@]}" "${sql[@]}"
for folder in optimizers runs/tune stats; do
  forbidden "coordinator/$folder" \"coordinator/{api/http,queue,store}/a.h\" "${wire[@]}" "${sql[@]}"
done

add engine/rules/rules.h '"engine/games/loa/loa.h"'
refuses 'circle: ' engine/games/loa/loa.h:1: engine/search/search.h:2: engine/rules/rules.h:1:
rm "$tree/engine/rules/rules.h"
check

rmdir "$tree/coordinator/stats"
refuses 'coordinator/stats/, which does not exist'
