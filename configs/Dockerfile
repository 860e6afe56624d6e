# From the repository's root:  docker build --file configs/Dockerfile --tag spar .
FROM debian:12-slim AS build
WORKDIR /spar
COPY scripts/setup scripts/
RUN scripts/setup
COPY . .
RUN scripts/build release spar && strip build/spar && scripts/runtime-packages build/spar >packages

FROM debian:12-slim
COPY --from=build /spar/packages /tmp/packages
RUN apt-get update && xargs apt-get install --yes --no-install-recommends ca-certificates </tmp/packages \
  && rm -rf /var/lib/apt/lists/* /tmp/packages && install --directory --owner=10001 /data /cache
COPY --from=build /spar/build/spar /usr/local/bin/spar
USER 10001:10001
WORKDIR /data
ENV XDG_CACHE_HOME=/cache
ENTRYPOINT ["spar"]
