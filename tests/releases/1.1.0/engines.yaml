listed: {command: spar, args: [engine, loa], dir: ., file_options: [EvalFile], text_options: [Path]}
mine: {repository: mine, build: [[test, -f, engine], [chmod, +x, engine]], command: ./engine, bench: [bench]}
