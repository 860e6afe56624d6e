listed: {command: spar, args: [engine, loa], dir: ., file_options: [EvalFile], text_options: [Path]}
unused: {repository: engine.git, build: [[make, net], [make]], command: ./engine, bench: [bench]}
