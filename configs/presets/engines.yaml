# For an engine with the Makefile that OpenBench asks for: spar worker --engines engines.yaml
mine:
  repository: https://example.org/me/engine.git   # or a folder
  build: make -j EXE=engine EVALFILE={network}    # the last word is left out if there is no network
  command: ./engine
  # If the Makefile is in src/:
  # build: make -C src -j EXE=engine EVALFILE={network}
  # command: src/engine
