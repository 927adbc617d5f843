#!/usr/bin/env bash
# Runs a command beside a Trino server of its own, which listens only on loopback and is stopped afterwards.
# Usage: with_trino.sh CONDA_PREFIX COMMAND...
set -euo pipefail
prefix=$1
shift

folder=$(mktemp -d)
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
mkdir -p "$folder/etc/catalog" "$folder/plugin"
ln -s "$prefix"/opt/trino-server/plugin/{memory,iceberg} "$folder/plugin"
cat >"$folder/etc/config.properties" <<END
node.environment=test
node.bind-ip=127.0.0.1
node.internal-address=127.0.0.1
http-server.http.port=$port
http-server.log.enabled=false
discovery.uri=http://127.0.0.1:$port
query.max-history=10
query.min-expire-age=10s
task.concurrency=1
enable-stats-calculator=false
enable-dynamic-filtering=false
optimizer.join-reordering-strategy=NONE
END
# Each of two test processes has a catalog of each kind.
for worker in gw0 gw1; do
    printf 'connector.name=memory\nmemory.max-data-per-node=1GB\n' >"$folder/etc/catalog/memory_$worker.properties"
    printf 'connector.name=iceberg\niceberg.catalog.type=TESTING_FILE_METASTORE\nhive.metastore.catalog.dir=file://%s\n' \
        "$folder/iceberg_$worker" >"$folder/etc/catalog/iceberg_$worker.properties"
done

(cd "$folder" && exec "$prefix/bin/java" -cp "$prefix/opt/trino-server/lib/*" -Dconfig=etc/config.properties \
    -Xms4g -Xmx4g -XX:+UseSerialGC -XX:ReservedCodeCacheSize=512m -Djdk.attach.allowAttachSelf=true \
    -Dfile.encoding=UTF-8 io.trino.server.TrinoServer >log 2>&1) &
server=$!
trap 'kill -KILL $server; wait $server 2>/dev/null || true; rm -rf "$folder"' EXIT
until grep --quiet --no-messages 'SERVER STARTED' "$folder/log"; do
    kill -0 $server || { tail -n 40 "$folder/log"; exit 1; }
    sleep 1
done

WINNOW_TEST_TRINO_PORT=$port WINNOW_TEST_TRINO_FOLDER=$folder "$@"
