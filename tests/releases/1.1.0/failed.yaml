game: loa
name: failed
limit: {nodes: 10}
players:
  - name: crasher
    command: sh
    args: [-c, "while read -r word _; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) exit 3;; esac; done"]
  - {name: other, weights: plain}
match: {games: 20}
