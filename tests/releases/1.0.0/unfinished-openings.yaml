game: loa
name: unfinished-openings
limit: {nodes: 10000}
start_from: {position: "1LLLLLL1/l6l/l6l/l6l/l6l/l6l/l6l/1LLLLLL1 w"}
players: [{weights: plain}]
openings: {games: 24, plies: 1}
